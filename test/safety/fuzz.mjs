/**
 * npm run fuzz [-- --seconds=600]: fuzzes for that much CPU time, keeping its corpus in build/fuzz.
 * npm run fuzz -- FILE...: runs saved inputs again.
 */
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { fromRoot } from '../../scripts/lib/project.mjs';
import { setUp } from '../../scripts/lib/setup.mjs';

const ROUND_SECONDS = 120;

const { values, positionals: files } = parseArgs({
  options: { seconds: { type: 'string', default: '600' } },
  allowPositionals: true,
});
const budget = Number(values.seconds);
if (!(budget > 0)) throw new Error(`--seconds must be a positive number, got ${values.seconds}`);

const noAddon = await setUp();
const { CORE, compilers } = await import('./native/builds.mjs');
if (noAddon || !compilers.clang) {
  console.error('Fuzzing needs Linux x64 with AVX2, and clang with its sanitizer runtimes.');
  process.exit(1);
}
const { buildFuzzer, neverCompared, writeSeeds } = await import('./fuzz/fuzzer.mjs');
const { recordings } = await import('./lib/subjects.mjs');

const fuzz = await buildFuzzer(CORE);
if (files.length > 0) {
  await fuzz(files.map((file) => resolve(file)));
  console.log('No finding.');
} else {
  const corpus = writeSeeds(fromRoot('build/fuzz/corpus'), CORE, await recordings.avx2());
  const sums = {};
  // libFuzzer's own limit counts the clock on the wall, which a busy machine inflates.
  for (let used = 0; used < budget;) {
    const limit = Math.max(10, Math.ceil(Math.min(ROUND_SECONDS, budget - used)));
    const { totals, seconds } = await fuzz([`-max_total_time=${limit}`, corpus]);
    for (const { name, runs, agreements } of totals) {
      sums[name] ??= { runs: 0, agreements: 0 };
      sums[name].runs += runs;
      sums[name].agreements += agreements;
    }
    used += seconds;
    console.log(`${Math.round(used)} of ${budget} CPU seconds, no finding`);
  }
  console.table(sums);
  const missed = neverCompared(Object.entries(sums).map(([name, sum]) => ({ name, ...sum })));
  for (const finding of missed) console.error(finding);
  if (missed.length > 0) process.exitCode = 1;
}
