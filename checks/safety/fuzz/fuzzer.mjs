/** Builds and runs the libFuzzer target. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile, link } from '../../../tools/compile/compile.mjs';
import { capture, digest, fromRoot } from '../../../tools/lib/project.mjs';
import { isOpaque, operationsOf } from '../../../support/workload/calls.mjs';
import { SANITIZE, SANITIZED_FLAGS, compileFor, compilers } from '../native/builds.mjs';
import { seedsFrom } from './seeds.mjs';

const CRASH_FOLDER = fromRoot('build/fuzz/crashes');

async function library({ sources, table }, target) {
  const { clang } = compilers;
  const objects = [
    ...(await compile(clang, [table], ['-O1', '-fPIC'])),
    ...(await compileFor(clang, target, sources, SANITIZED_FLAGS)),
  ];
  return link(clang, objects, ['-shared'], '.so');
}

/**
 * Resolves to a function that runs libFuzzer with its arguments. That resolves to the CPU seconds
 * used and each operation's `runs` and `agreements`, or rejects with the report of a finding.
 */
export async function buildFuzzer(subject) {
  const { clang } = compilers;
  const objects = await compile(
    clang,
    ['checks/safety/fuzz/target.c', 'native-node/cpu/x64.c'],
    ['-O2', '-gdwarf-4'],
  );
  const program = await link(clang, objects, [...SANITIZE, '-fsanitize=fuzzer', '-rdynamic']);
  const params = [...operationsOf(subject.modules).values()].flatMap(({ params }) => params);
  const env = {
    ...process.env,
    FUZZ_PORTABLE: await library(subject, 'portable'),
    FUZZ_AVX2: await library(subject, 'avx2'),
    FUZZ_OPAQUE: ['', ...params.filter(isOpaque).map(({ name }) => name), ''].join(' '),
    ASAN_OPTIONS: 'detect_leaks=0:quarantine_size_mb=16',
    UBSAN_OPTIONS: 'print_stacktrace=1',
  };
  mkdirSync(CRASH_FOLDER, { recursive: true });
  const settings = ['-max_len=16384', '-timeout=120', '-verbosity=0'];
  return async (args, { crashes = CRASH_FOLDER, seconds = 0, signal } = {}) => {
    const all = [...settings, `-artifact_prefix=${crashes}/`, ...args];
    const output = await capture(program, all, { env: { ...env, FUZZ_SECONDS: seconds }, signal });
    const totals = [...output.matchAll(/^operation (\w+) (\d+) (\d+)$/gm)].map(
      ([, name, runs, agreements]) => ({ name, runs: +runs, agreements: +agreements }),
    );
    return { totals, seconds: Number(/^seconds (.*)$/m.exec(output)[1]) };
  };
}

export function writeSeeds(folder, subject, calls) {
  mkdirSync(folder, { recursive: true });
  for (const seed of seedsFrom(operationsOf(subject.modules), calls)) {
    writeFileSync(join(folder, digest(seed)), seed);
  }
  return folder;
}

/** A finding for each operation on which the two cores were never compared. */
export const neverCompared = (totals) =>
  totals
    .filter(({ agreements }) => agreements === 0)
    .map(({ name }) => `${name} is not covered: the fuzzer never compared its results`);
