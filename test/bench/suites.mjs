/** Benchmarks of one topic each, which print the tables of that topic's page as Markdown. */
export const SUITES = {
  methods: {
    file: 'test/poly/compare-methods.mjs',
    about: "the papers' multiplication methods against each other",
  },
  scaling: { file: 'test/poly/scaling.mjs', about: 'time and memory of a product as n grows' },
  research: { file: 'test/research/bench.mjs', about: 'NewHope and NTTRU' },
  'cold-start': {
    file: 'test/package/cold-start.mjs',
    about: 'import and the first X-Wing exchange, against noble',
  },
  sizes: { file: 'test/package/sizes.mjs', about: 'sizes of browser bundles' },
};
