/** Benchmarks of one topic each, which print the tables of that topic's page as Markdown. */
export const SUITES = {
  methods: {
    file: 'bench/suites/compare-methods.mjs',
    about: "the papers' multiplication methods against each other",
  },
  sweep: {
    file: 'bench/suites/sweep.mjs',
    about: '`auto` against every named method, ring by ring',
  },
  scaling: { file: 'bench/suites/scaling.mjs', about: 'time and memory of a product as n grows' },
  'ring-operations': {
    file: 'bench/suites/ring-operations.mjs',
    about: 'the BFV example against node-seal, a long ntt, and dot',
  },
  'ring-lwe': {
    file: 'bench/suites/ring-lwe.mjs',
    about: 'the Ring-LWE example against the same program on 0.2.0',
  },
  research: { file: 'bench/suites/research.mjs', about: 'NewHope and NTTRU' },
  'cold-start': {
    file: 'bench/suites/cold-start.mjs',
    about: 'import and the first X-Wing exchange or message, against noble or a commit',
  },
  hermes: {
    file: 'bench/suites/hermes.mjs',
    about: 'the js backend against noble, on Hermes',
  },
  'seal-memory': {
    file: 'bench/suites/seal-memory.mjs',
    about: 'memory of a 1 GiB seal, and of 100,000 seals in flight',
  },
  channel: {
    file: 'bench/suites/channel.mjs',
    about: "the channel's handshake and throughput, against TLS",
  },
  'channel-memory': {
    file: 'bench/suites/channel-memory.mjs',
    about: "a server's memory with 2,000 channels, stalled handshakes and floods",
  },
  sentinel: {
    file: 'bench/suites/sentinel.mjs',
    about: "the sentinel's share of a warm exchange on WASM",
  },
  arm64: {
    file: 'bench/suites/arm64.mjs',
    about: 'instructions of the arm64 addon and of WASM, under QEMU',
  },
  sizes: { file: 'bench/suites/sizes.mjs', about: 'sizes of browser bundles' },
};
