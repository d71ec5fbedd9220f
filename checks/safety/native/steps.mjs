/**
 * The timing check for SHA-NI and VAES, which valgrind cannot run. stepper.c single-steps the real
 * objects on this CPU, and other secrets must give the same instruction and data addresses.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { operations } from '../../../support/workload/calls.mjs';
import { temporaryPath } from '../../../support/workload/record.mjs';
import { compileForTiming } from './builds.mjs';
import { disassemble } from './disassembly.mjs';
import { linkReplay, runReplay } from './replay.mjs';

/**
 * For each feature of core-c/cpu_features.h: its name, the flags that /proc/cpuinfo shows for it,
 * its instructions, and the steps of the workload that use it. A single step takes microseconds, so
 * the other hashes and ciphers are left to valgrind.
 */
export const STEPPED = {
  sha256: {
    title: 'SHA-NI',
    flags: ['sha_ni'],
    pattern: /^sha256/,
    labels: /HKDF-SHA256: (no PSK|a context)|Noise with AESGCM/,
  },
  vaes: {
    title: 'VAES',
    flags: ['vaes', 'vpclmulqdq'],
    pattern: /^v(aes|pclmul).*%ymm/,
    labels: /GCM|HKDF-SHA256: no PSK/,
  },
};

/** The order and the flags of stepper.c. */
const REGISTERS = 'ax cx dx bx sp bp si di 8 9 10 11 12 13 14 15'.split(' ');
const [TRACEABLE, WANTED] = [1 << 16, 1 << 17];

/** These have the form of a memory operand, but touch no memory. */
const NO_ACCESS = /\b(lea|nop)[wlq]?\b/;

/** Whether a vector or a mask decides which bytes it touches. A mask on registers alone is harmless. */
export const hasHiddenAddresses = (text) =>
  /gather|scatter|maskmov/.test(text) || (text.includes('{%k') && text.includes('('));

/** Which bytes these touch depends on an integer register that is neither a base nor an index. */
const UNTRACEABLE = /xlat|^bt[crs]?[wlq]? +%.*\(/;

/** An instruction's entry in the table that stepper.c reads. @type {(text: string) => number} */
function entryFor(text) {
  if (hasHiddenAddresses(text) || UNTRACEABLE.test(text)) return 0;
  let entry = TRACEABLE;
  if (NO_ACCESS.test(text)) return entry;
  for (const [operand] of text.matchAll(/\(.*?\)/g)) {
    for (const [, name] of operand.matchAll(/%(\w+)/g)) {
      if (name === 'rip') continue;
      const index = REGISTERS.findIndex((register) => name === `r${register}`);
      if (index < 0) return 0;
      entry |= 1 << index;
    }
  }
  return entry;
}

/** Writes that table for a program's `code`, and returns its path. The `wanted` are reported as they run. */
export function writeTable(code, wanted) {
  const table = new Uint32Array(code.at(-1).address + 1);
  for (const { address, text } of code) table[address] = entryFor(text);
  for (const { address } of wanted) table[address] |= WANTED;
  const file = temporaryPath();
  writeFileSync(file, table);
  return file;
}

/** As `linkReplay`, for a program that stepper.c steps on this CPU. */
export const linkForSteps = (options) =>
  linkReplay({ ...options, linkFlags: ['-pie', '-Wl,-z,now'] });

/**
 * Traces those of the calls whose operations can use `feature`. Each of the feature's instructions
 * in the program must run in one of them.
 * @type {(subject: object, cc: object, feature: keyof typeof STEPPED, calls: object[], options?: { quick?: boolean }) => Promise<object>}
 */
export async function checkSteps(subject, cc, feature, calls, { quick } = {}) {
  const { title, flags, pattern, labels } = STEPPED[feature];
  const reported = readFileSync('/proc/cpuinfo', 'utf8').split(/\s/);
  if (!flags.every((flag) => reported.includes(flag))) return { unsupported: title };

  const objects = await compileForTiming(cc, 'avx2', subject.sources, []);
  const program = await linkForSteps({ subject, cc, objects, parts: ['secrets', 'stepper'] });
  const code = await disassemble(program);
  const wanted = code.filter(({ text }) => pattern.test(text));
  const file = writeTable(code, wanted);

  const own = calls.filter(
    ({ name, label }) => labels.test(label) && operations.get(name).cpu?.includes(feature),
  );
  const { tagged, findings } = await runReplay({
    ...{ subject, program, target: 'widest', calls: own, tag: 'reached' },
    wrapper: ['env', `RINGKEX_INSTRUCTIONS=${file}`, ...(quick ? ['RINGKEX_QUICK=1'] : [])],
  });
  const reached = new Set(tagged.map(([, address]) => address));
  const missed = wanted.filter(({ address }) => !reached.has(address));
  const symbolAt = (_, at) => code.find(({ address }) => address === Number(at))?.symbol;
  return {
    findings: [
      ...findings.map((text) => text.replace(/<(\d+)>/, symbolAt)),
      ...new Set(missed.map(({ symbol }) => `no call reaches all the ${title} in ${symbol}`)),
      ...(wanted.length === 0 ? [`the program has no ${title} instruction`] : []),
    ],
    summary: `${own.length} calls, ${reached.size} of ${wanted.length} ${title} instructions`,
  };
}
