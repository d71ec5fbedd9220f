/** Faults in the real ciphers, which the checks must find with the real workload. */
import { modules, sourcesOf } from '../../../tools/bindings/table.mjs';
import { temporaryPath } from '../../../support/workload/record.mjs';
import { buildFuzzer, writeSeeds } from '../fuzz/fuzzer.mjs';
import { CORE } from '../native/builds.mjs';
import { checkResidue, checkTaint } from '../native/replay.mjs';
import { buildWasm, buildReporting, recordings } from '../subjects.mjs';
import { checkModule } from '../wasm/check.mjs';
import { expecting, failureOf, plantAmong } from './plant.mjs';

const [GCM, CHACHA] = ['sym/aes_gcm.c', 'sym/chacha20_poly1305.c'];

const callsOn = async (target) =>
  (await recordings[target]()).filter(({ label }) => label.endsWith(' in every loop'));

const coreWith = (...fault) => ({ ...CORE, sources: plantAmong(CORE.sources, ...fault) });

/** An edit that indexes a table by a secret, before a statement. */
const lookUp = (file, statement, secret) => [
  file,
  statement,
  `static volatile uint8_t table[256]; table[(uint8_t)${secret}]++; ${statement}`,
];

/** Each look-up is in the innermost of a path's loops, so this shows that the workload gets there. */
async function valgrind(cc) {
  const subject = coreWith([GCM, CHACHA], 'look-ups', [
    lookUp('sym/aes_gcm_batches.h', 'gcm->sum = WIDE_(reduce)(parts);', 'parts[0][0]'),
    lookUp('sym/ghash.h', 'x = v32_add_wrap(x, x);', 'x[0]'),
    lookUp(CHACHA, 'poly1305_step(&h, &r, batch + at);', 'h.top'),
  ]);
  const { findings } = await checkTaint(subject, cc, 'avx2', [], await callsOn('avx2'));
  const places = [/^at single_mix_batches/, /^at ghash_absorb/, /^at next_batch/];
  return expecting([/secret branch or address: hpkeCipher/, ...places], findings);
}

async function trace(emcc) {
  const whole = modules.find(({ name }) => name === 'hpke');
  const module = { ...whole, operations: { hpkeCipher: whole.operations.hpkeCipher } };
  const sources = plantAmong(sourcesOf([whole]), ['hpke/cipher.c'], 'early-exit', [
    [
      'sym/aead.h',
      'uint64_t differ = ct_mask_differ(a, b, AEAD_TAG_BYTES);',
      `size_t same = 0;
      while (same < AEAD_TAG_BYTES && a[same] == b[same]) same++;
      uint64_t differ = same < AEAD_TAG_BYTES;`,
    ],
  ]);
  const bytes = await buildWasm(emcc, sources, module);
  const reporting = () => buildReporting(emcc, sources, module);
  const { findings } = await checkModule(module, bytes, await callsOn('wasm'), reporting);
  return expecting([/secret branch.*hpkeCipher/], findings);
}

async function residue(cc) {
  const deeper = ['sym/ghash.h', 'multiples[32]', 'multiples[1024]'];
  const subject = coreWith([GCM], 'deep-frame', [deeper]);
  const { findings } = await checkResidue(subject, cc, await callsOn('avx2'));
  return expecting([/are wiped: hpkeCipher/, /remains on the stack: hpkeCipher/], findings);
}

async function fuzzer() {
  const overread = ['sym/aead_stream.h', 'left >= AEAD_BLOCK_BYTES', 'left > 0'];
  const subject = coreWith([CHACHA], 'overread', [overread]);
  const fuzz = await buildFuzzer(subject);
  const corpus = writeSeeds(temporaryPath(), subject, await callsOn('avx2'));
  const failure = await failureOf(fuzz(['-runs=0', '-symbolize=0', corpus], { crashes: corpus }));
  return expecting([/heap-buffer-overflow|unknown-crash/], failure);
}

export function* plantedCipherChecks({ gcc, emscripten }) {
  const checks = [
    ['table look-ups', ['gcc', 'valgrind', 'addon'], () => valgrind(gcc)],
    ['an early exit', ['emscripten'], () => trace(emscripten)],
    ['a deep frame', ['gcc', 'addon'], () => residue(gcc)],
    ['a read past the end', ['clang', 'addon'], fuzzer],
  ];
  for (const [name, needs, run] of checks) {
    yield { name: `planted in the ciphers: ${name}`, needs, run };
  }
}
