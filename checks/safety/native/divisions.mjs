/** Valgrind does not see that a division's time depends on its operands, so none is allowed. */
import { MAY_DIVIDE } from '../../../core-c/ops/sources.mjs';
import { capture } from '../../../tools/lib/project.mjs';
import { among } from '../../../tools/bindings/table.mjs';
import { compileFor } from './builds.mjs';

const isPlanner = among(MAY_DIVIDE);

const DIVIDER = /^\s*[0-9a-f]+:\s+(i?div[bwlq]?|v?(?:div|sqrt)[ps][sd]|fi?div\w*|fprem1?)\s/;
const HELPER = /\b(__u?(?:div|mod|divmod)ti[34]|fmod)\b/;

/** Each division in a binary, as "instruction in function". */
export async function divisionsIn(path) {
  const found = [];
  let symbol;
  for (const line of (await capture('objdump', ['-dr', '--no-show-raw-insn', path])).split('\n')) {
    symbol = /^[0-9a-f]+ <(.*)>:$/.exec(line)?.[1] ?? symbol;
    const division = DIVIDER.exec(line) ?? HELPER.exec(line);
    if (division) found.push(`${division[1]} in ${symbol}`);
  }
  return found;
}

/** `addon` has no symbols, so it must have exactly as many divisions as its objects are allowed. */
export async function checkDivisions({ sources }, cc, addon) {
  const objects = await compileFor(cc, 'avx2', sources);
  const findings = new Set();
  let allowed = 0;
  for (const [i, source] of sources.entries()) {
    const found = await divisionsIn(objects[i]);
    if (isPlanner(source)) allowed += found.length;
    else for (const place of found) findings.add(`a division: ${place}, in ${source}`);
  }
  const total = addon ? (await divisionsIn(addon)).length : allowed;
  if (total !== allowed) findings.add(`the addon has ${total} divisions, its planner ${allowed}`);
  return { findings: [...findings], summary: `${allowed} divisions in the planner` };
}
