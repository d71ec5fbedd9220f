/**
 * npm run fuzz [-- --seconds=600 --jobs=2]: fuzzes for that much CPU time in all. The corpus, and
 * any input that fails, are kept in build/fuzz.
 * npm run fuzz -- FILE...: runs saved inputs again.
 */
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { fromRoot } from '../../tools/lib/project.mjs';
import { setUp } from '../../tools/setup.mjs';

const { values, positionals: files } = parseArgs({
  options: { seconds: { type: 'string', default: '600' }, jobs: { type: 'string', default: '2' } },
  allowPositionals: true,
});
const [budget, jobs] = ['seconds', 'jobs'].map((name) => {
  if (!/^[1-9]\d*$/.test(values[name])) throw new Error(`--${name} must be a positive integer`);
  return Number(values[name]);
});

const noAddon = await setUp();
const { CORE, compilers } = await import('./native/builds.mjs');
if (noAddon || !compilers.clang) {
  console.error('Fuzzing needs Linux x64 with AVX2, and clang with its sanitizer runtimes.');
  process.exit(1);
}
const { buildFuzzer, neverCompared, writeSeeds } = await import('./fuzz/fuzzer.mjs');
const { callsForThisCpu } = await import('./subjects.mjs');

const fuzz = await buildFuzzer(CORE);
if (files.length > 0) {
  await fuzz(files.map((file) => resolve(file)));
  console.log('No finding.');
} else {
  const corpus = writeSeeds(fromRoot('build/fuzz/corpus'), CORE, await callsForThisCpu());
  console.log(`Fuzzing for ${budget} s of CPU time, in ${jobs} processes`);
  const others = new AbortController();
  const options = { seconds: budget / jobs, signal: others.signal };
  const running = Array.from({ length: jobs }, () => fuzz([corpus], options));
  const results = await Promise.all(running).finally(() => others.abort());
  const sum = (pick) => results.reduce((total, result) => total + pick(result), 0);
  const totals = results[0].totals.map(({ name }, i) => ({
    name,
    runs: sum((result) => result.totals[i].runs),
    agreements: sum((result) => result.totals[i].agreements),
  }));
  console.table(totals);
  console.log(`No finding in ${Math.round(sum(({ seconds }) => seconds))} s of CPU time.`);
  const missed = neverCompared(totals);
  for (const finding of missed) console.error(finding);
  if (missed.length > 0) process.exitCode = 1;
}
