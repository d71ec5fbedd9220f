/**
 * The timing check for AVX-512, by single steps. Stepping the whole workload would take far too long.
 * So it first runs at full speed, short calls first, with a breakpoint in each basic block that has
 * an AVX-512 instruction. Only the calls that reach a new block are then stepped.
 */
import { capture } from '../../../tools/lib/project.mjs';
import {
  distinct,
  isAt512,
  isSecretInput,
  operations,
  shapeOf,
} from '../../../support/workload/calls.mjs';
import { compileForTiming } from '../native/builds.mjs';
import { disassemble } from '../native/disassembly.mjs';
import { runReplay } from '../native/replay.mjs';
import { writeTable } from '../native/steps.mjs';
import { isAvx512 } from './instructions.mjs';

/** The quick check leaves out products of more points than 2 to this power. */
const QUICK_LOG_SIZE = 9;

/**
 * No operation calls these. The registers are wiped after one has ended. Only the methods that
 * multiply parts in pairs combine spectra, and they prefer the IFMA kernel to the float kernel.
 */
const NEVER_CALLED = /^wipe_avx512_registers|^combine_all in float64/;

/** The first AVX-512 instruction of each basic block. */
function blocksIn(code) {
  const targets = new Set(code.map(({ text }) => parseInt(/^j\w+ +(\w+)$/.exec(text)?.[1], 16)));
  let found = false;
  return code.filter((instruction) => {
    if (targets.has(instruction.address) || /^(j|ret)/.test(instruction.text)) found = false;
    return !found && (found = isAvx512(instruction));
  });
}

/** Resolves to a function that names the function at an address. Many have the same symbol. */
async function namerFor(program) {
  const functions = [];
  let file;
  for (const line of (await capture('readelf', ['-sW', program])).split('\n')) {
    const [, value, size, type, , , , symbol] = line.trim().split(/ +/);
    if (type === 'FILE') file = symbol;
    if (type !== 'FUNC') continue;
    const name = file ? `${symbol} in ${file}` : symbol;
    functions.push({ start: parseInt(value, 16), size: Number(size), name });
  }
  return (at) => functions.find(({ start, size }) => at >= start && at < start + size)?.name;
}

const hasSecret = ({ name }) => operations.get(name).params.some(isSecretInput);
const logSizeOf = (call) => shapeOf(call)?.logSize ?? QUICK_LOG_SIZE;

/** The calls that can use AVX-512. Those with no secret come last, so that they reach only what no secret does. */
function candidatesIn(calls, quick) {
  // Only for rings does a call that has the same sizes in another step count again.
  const own = distinct(calls, (call) => (shapeOf(call) ? call.label : ''))
    .filter(({ name, status }) => status === 0 && operations.get(name).cpu?.includes('avx512'))
    .filter((call) => !shapeOf(call) || isAt512(call))
    .filter((call) => !quick || logSizeOf(call) <= QUICK_LOG_SIZE)
    .sort((a, b) => logSizeOf(a) - logSizeOf(b));
  return [...own.filter(hasSecret), ...own.filter((call) => !hasSecret(call))];
}

/** `host` is from hosts.mjs, and `calls` were recorded with AVX-512 on. */
export async function checkSteps512(subject, cc, host, calls, { quick } = {}) {
  const objects = await compileForTiming(cc, 'avx2', subject.sources, []);
  const program = await host.link({ subject, cc, objects, parts: ['secrets', 'stepper'] });
  const code = await disassemble(program);
  const nameAt = await namerFor(program);
  const blocks = blocksIn(code).filter(({ address }) => !NEVER_CALLED.test(nameAt(address)));
  const table = `RINGKEX_INSTRUCTIONS=${writeTable(code, blocks)}`;
  const run = (some, variables) =>
    runReplay({
      ...{ subject, program, target: 'widest', calls: some, tag: 'reached' },
      wrapper: [...host.env, table, ...variables],
    });

  const survey = await run(candidatesIn(calls, quick), ['RINGKEX_SURVEY=1']);
  const chosen = [...new Set(survey.tagged.map(([call]) => call))].filter(hasSecret);
  const { tagged, findings } = await run(chosen, quick ? ['RINGKEX_QUICK=1'] : []);

  const publicOnly = survey.tagged.filter(([call]) => !hasSecret(call));
  const reached = new Set([...tagged, ...publicOnly].map(([, address]) => nameAt(address)));
  const missed = blocks.map(({ address }) => nameAt(address)).filter((name) => !reached.has(name));
  const stepped = `${tagged.length} of ${blocks.length} blocks stepped`;
  return {
    findings: [
      ...survey.findings,
      ...findings.map((text) => text.replace(/<(\d+)>/, (_, at) => nameAt(Number(at)))),
      ...new Set(missed.map((name) => `no call reaches ${name}`)),
    ],
    summary: `${chosen.length} calls, ${stepped}, ${publicOnly.length} more see no secret`,
  };
}
