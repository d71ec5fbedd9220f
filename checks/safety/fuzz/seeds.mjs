/** Turns recorded calls into the programs that program.h reads. */
import { distinct, isRead, u32 } from '../../../support/workload/calls.mjs';

const [LITERAL, NUMBER, WORD] = [0, 1, 2];
const [ZEROS, NOISE, LINK] = [0, 2, 3];

/** A longer buffer is filled out with pseudorandom bytes, because short inputs mutate better. */
const MAX_LITERAL_BYTES = 1600;

const same = (a, b) => a?.length > 0 && Buffer.compare(a, b) === 0;
const isZeros = (bytes) => bytes.every((byte) => byte === 0);

/** The call, after those that made its inputs. */
function withAncestors(operations, call, calls) {
  const { params } = operations.get(call.name);
  const earlier = calls.slice(0, calls.indexOf(call)).filter(({ status }) => status === 0);
  const parents = params.flatMap((param, i) => {
    const bytes = call.args[i];
    if (param.name === 'plan' && !isRead(param)) {
      // The call that gave this plan's sizes.
      const describes = ({ args }) => [0, 1].every((j) => args[j] === call.args[j]);
      return earlier.findLast((other) => other.name === 'polyDescribe' && describes(other)) ?? [];
    }
    if (!isRead(param) || isZeros(bytes)) return [];
    return earlier.findLast(({ results }) => results.some((result) => same(result, bytes))) ?? [];
  });
  const ancestors = parents.flatMap((parent) => withAncestors(operations, parent, calls));
  return [...new Set([...ancestors, call])];
}

function encode(operations, program) {
  const parts = [];
  const numbers = [];
  const buffers = [];

  /** Encodes a number by its likely source: an earlier one of the same name, a plan's size, or n. */
  function value(x, name) {
    const namesake = numbers.findIndex((old) => old.name === name && old.x === x);
    if (namesake >= 0) return [NUMBER, namesake, ...u32(0)];
    const facts = buffers.findIndex((old) => old.name === 'planFacts' && old.bytes);
    const word =
      facts < 0 ? -1 : new Uint32Array(Uint8Array.from(buffers[facts].bytes).buffer).indexOf(x);
    const n = numbers.findIndex((old) => old.name === 'n');
    const shift = [0, 1, 2, 3].find((bits) => numbers[n]?.x << bits === x);
    if (['a', 'b', 'out'].includes(name) && n >= 0 && shift >= 0) return [NUMBER, n, ...u32(shift)];
    return x >= 64 && word >= 0 ? [WORD, facts, ...u32(word)] : [LITERAL, 0, ...u32(x)];
  }

  function content(bytes) {
    if (isZeros(bytes)) return [ZEROS, 0, 0, 0, 0];
    const link = buffers.findLastIndex((old) => same(old.bytes, bytes));
    if (link >= 0) return [LINK, link, 0, 0, 0];
    const literal = bytes.subarray(0, MAX_LITERAL_BYTES);
    return [NOISE, 0, ...u32(literal.length).subarray(0, 2), ...literal, 0];
  }

  for (const { name, args, results } of program) {
    const { params } = operations.get(name);
    parts.push([...operations.keys()].indexOf(name));
    params.forEach((param, i) => {
      if (param.kind !== 'number') return;
      parts.push(...value(args[i], param.name));
      numbers.push({ name: param.name, x: args[i] });
    });
    const first = buffers.length;
    params.forEach((param, i) => {
      if (param.kind === 'number') return;
      if (param.size === undefined) parts.push(...value(args[i].length, param.name));
      if (isRead(param)) parts.push(...content(args[i]));
      buffers.push({ name: param.name, bytes: isRead(param) ? args[i] : undefined, i });
    });
    for (const buffer of buffers.slice(first)) buffer.bytes = results[buffer.i] ?? buffer.bytes;
  }
  return Uint8Array.from(parts);
}

export const seedsFrom = (operations, calls) =>
  distinct(calls).map((call) => encode(operations, withAncestors(operations, call, calls)));
