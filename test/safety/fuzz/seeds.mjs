/** Turns recorded calls into the programs that target.c reads. */
import { distinct, isOpaque, isRead, isWritten, u32 } from '../lib/calls.mjs';

const [NOISE, LINK] = [2, 3];
const MAX_CALLS = 8;

/** Past this, a buffer is left to noise: short inputs mutate better. */
const MAX_LITERAL_BYTES = 3200;

const same = (a, b) => a.length > 0 && Buffer.compare(a, b) === 0;

/** The call, after those that made its keys and plans and, if there is room, its other inputs. */
function withAncestors(operations, call, calls, wanted) {
  const earlier = calls.slice(0, calls.indexOf(call));
  const parents = operations.get(call.name).params.flatMap((param, i) => {
    if (!isRead(param) || !wanted(param)) return [];
    const made = ({ status, results }) =>
      status === 0 && results.some((result) => result && same(result, call.args[i]));
    return earlier.find(made) ?? [];
  });
  const ancestors = parents.flatMap((parent) => withAncestors(operations, parent, calls, wanted));
  return [...new Set([...ancestors, call])];
}

function encode(operations, program) {
  const parts = [];
  const outputs = [];
  const numbers = new Map();
  for (const { name, args, results } of program) {
    const { params } = operations.get(name);
    parts.push([[...operations.keys()].indexOf(name)]);
    params.forEach((param, i) => {
      if (param.kind !== 'number') return;
      parts.push([Number(numbers.get(param.name) === args[i])], u32(args[i]));
      numbers.set(param.name, args[i]);
    });
    params.forEach((param, i) => {
      if (param.kind === 'number') return;
      if (param.size === undefined) parts.push(u32(args[i].length));
      if (!isRead(param)) return;
      const link = outputs.findIndex((output) => same(output, args[i]));
      const literal = link < 0 ? args[i].subarray(0, MAX_LITERAL_BYTES) : [];
      const source = link < 0 ? [NOISE, 0] : [LINK, link];
      parts.push(source, u32(literal.length).subarray(0, 2), literal, [0]);
    });
    outputs.push(...results.filter((_, i) => isWritten(params[i])));
  }
  return Buffer.concat(parts.map((part) => Uint8Array.from(part)));
}

export function seedsFrom(operations, calls) {
  return distinct(calls).map((call) => {
    const whole = withAncestors(operations, call, calls, () => true);
    const fits = whole.length <= MAX_CALLS;
    return encode(operations, fits ? whole : withAncestors(operations, call, calls, isOpaque));
  });
}
