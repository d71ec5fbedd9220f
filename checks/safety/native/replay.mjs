/** The checks that replay recorded calls in a C program: valgrind, and what is left on the stack and in registers. */
import { readFileSync, writeFileSync } from 'node:fs';
import { compile, link } from '../../../tools/compile/compile.mjs';
import { capture } from '../../../tools/lib/project.mjs';
import {
  describe,
  isRead,
  isWritten,
  operationsOf,
  sizeFor,
  u32,
} from '../../../support/workload/calls.mjs';
import { PUBLIC_VALUES } from '../lib/public-values.mjs';
import { temporaryPath } from '../../../support/workload/record.mjs';
import { compileFor, compileForTiming, compileHost } from './builds.mjs';

function encode(operations, calls) {
  const names = [...operations.keys()];
  const parts = calls.flatMap(({ name, status, args, results }) => {
    const operation = operations.get(name);
    const params = operation.params.flatMap((param, i) => {
      if (param.kind === 'number') return [u32(args[i])];
      return [
        u32(args[i]?.length ?? sizeFor(operation, param, args)),
        ...(isRead(param) ? [args[i]] : []),
        ...(isWritten(param) ? [results[i]] : []),
      ];
    });
    return [u32(names.indexOf(name)), u32(status), ...params];
  });
  return Buffer.concat([u32(calls.length), ...parts]);
}

/** Resolves to the program's lines that begin with `tag`, as numbers, and the rest as findings. */
export async function runReplay({ subject, program, target, calls, tag, wrapper = [] }) {
  const file = temporaryPath();
  writeFileSync(file, encode(operationsOf(subject.modules), calls));
  const [command, ...args] = [...wrapper, program, file, target];
  const [tagged, findings] = [[], new Map()];
  for (const [, index, text] of (await capture(command, args)).matchAll(/^(\d+) (.*)$/gm)) {
    const call = calls[index];
    const key = `${call.name} ${text.replace(/\d+/g, '')}`;
    if (text.startsWith(tag)) tagged.push([call, ...text.match(/\d+/g).map(Number)]);
    else if (!findings.has(key)) findings.set(key, `${text}: ${describe(call)}`);
  }
  return { tagged, findings: [...findings.values()] };
}

/** replay.c, and the `parts` of this folder that make up one check. */
export const replaySources = (parts) =>
  ['replay', ...parts].map((name) => `checks/safety/native/${name}.c`);

/** Links those with a subject's objects. */
export async function linkReplay({ subject, cc, objects, parts, linkFlags = [] }) {
  const harness = await compile(cc, [...replaySources(parts), subject.table], ['-O1']);
  return link(cc, [...harness, ...(await compileHost(cc)), ...objects], linkFlags);
}

const replay = async (options) => runReplay({ ...options, program: await linkReplay(options) });

/** The distinct places in valgrind's log, each with its callers. */
function placesIn(log) {
  const errors = log.replace(/^==\d+== ?/gm, '').split('\n\n');
  const frames = (error) => [...error.matchAll(/0x\w+: (.*?)(?: \(in .*)?$/gm)].map(([, at]) => at);
  const places = errors.map((error) => frames(error).join(' < ')).filter(Boolean);
  return [...new Set(places)].slice(0, 12).map((place) => `at ${place}`);
}

export async function checkTaint(subject, cc, target, flags, calls) {
  const log = temporaryPath();
  const { tagged, findings } = await replay({
    ...{ subject, cc, target, calls, parts: ['taint'], tag: 'public' },
    objects: await compileForTiming(cc, target, subject.sources, flags),
    wrapper: ['valgrind', '-q', '--error-limit=no', '--num-callers=6', `--log-file=${log}`],
  });
  const declared = [...new Set(tagged.map(([, which]) => PUBLIC_VALUES[which]))];
  return {
    findings: [...findings, ...placesIn(readFileSync(log, 'utf8'))],
    summary: `${calls.length} calls, public: ${declared.join(', ') || 'nothing'}`,
  };
}

export const RESIDUE_LINK_FLAGS = ['-Wl,--wrap=malloc,--wrap=free,-z,now'];

/** For each module, the call that came closest to the end of the wiped stack, from residue.c's output. */
export function stackSummary(subject, tagged) {
  const depths = subject.modules.map(({ name, operations }) => {
    const own = tagged.filter(([call]) => call.name in operations);
    const room = ([, used, wiped]) => wiped - used;
    const [, used, wiped] = own.sort((a, b) => room(a) - room(b))[0] ?? [];
    return `${name} ${used} of ${wiped}`;
  });
  return `bytes of stack used, of those wiped: ${depths.join(', ')}`;
}

export async function checkResidue(subject, cc, calls) {
  const { tagged, findings } = await replay({
    ...{ subject, cc, target: 'avx2', calls, parts: ['residue'], tag: 'depth' },
    objects: await compileFor(cc, 'avx2', ['native-node/call.c', ...subject.sources]),
    linkFlags: RESIDUE_LINK_FLAGS,
  });
  return { findings, summary: stackSummary(subject, tagged) };
}

/** `unwiped` plants a fault: 'all' the registers, or those that 'avx512' adds, are left as they are. */
export async function checkRegisters(subject, cc, calls, { unwiped } = {}) {
  const { tagged, findings } = await replay({
    ...{ subject, cc, target: 'avx2', calls, parts: ['registers'], tag: 'compared' },
    objects: await compileFor(cc, 'avx2', ['native-node/call.c', ...subject.sources]),
    linkFlags: ['-Wl,--wrap=cpu_wipe_registers'],
    wrapper: unwiped ? ['env', `RINGKEX_UNWIPED=${unwiped}`] : [],
  });
  if (tagged.length === 0) findings.push('no two calls were compared');
  return { findings, summary: `${tagged.length} pairs of calls` };
}
