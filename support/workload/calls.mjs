/**
 * A call is one raw use of an operation: `{ label, name, status, args, results }`. By parameter,
 * `args` holds a number or the bytes beforehand, and `results` the bytes afterwards where the
 * operation writes. Scratch is in neither.
 */
import { facts } from '../../core-c/ops/poly.mjs';
import { modules } from '../../tools/bindings/table.mjs';

export const isRead = ({ kind }) => kind === 'input' || kind === 'update' || kind === 'random';
export const isWritten = ({ kind }) => kind === 'output' || kind === 'update';
export const isSecretInput = (param) => isRead(param) && Boolean(param.secret);

/** Buffers that only our own operations read, and whose layout each target chooses. */
export const isOpaque = ({ name }) => /state$|plan|prepared/i.test(name);

/** The operations of these modules by name, each with its `name` and `module`. */
export const operationsOf = (list) =>
  new Map(
    list.flatMap((module) =>
      Object.entries(module.operations).map(([name, rest]) => [name, { name, module, ...rest }]),
    ),
  );

export const operations = operationsOf(modules);

/** The fields of a call's shape, or undefined if it has none. */
export function shapeOf({ name, args }) {
  let packed = args[operations.get(name).params.findIndex((param) => param.name === 'shape')];
  if (packed === undefined) return undefined;
  const fields = {};
  for (const [field, bits] of Object.entries(facts.polyShape.widths)) {
    fields[field] = packed % 2 ** bits;
    packed >>>= bits;
  }
  return fields;
}

/** Whether the call has a shape that is refused without AVX-512. */
export const isAt512 = (call) => shapeOf(call)?.at512 === 1;

/**
 * Cached by source text, as operations may share a parameter and list their numbers in another
 * order.
 */
const formulas = new Map();

/** The length that the table demands of a buffer, given the call's numbers; undefined for any. */
export function sizeFor({ params }, param, args) {
  if (typeof param.size !== 'string') return param.size;
  const source = `return (${params.map(({ name }) => name)}) => ${param.size}`;
  if (!formulas.has(source)) formulas.set(source, new Function(source)());
  return formulas.get(source)(...args);
}

/** Names a call for a report: its numbers, and the step of the workload that made it. */
export function describe({ name, args, label }) {
  return `${name}(${args.filter((arg) => typeof arg === 'number').join(', ')}) in "${label}"`;
}

/** The first call of each step, or other group, with the same operation, numbers, lengths and status. */
export function distinct(calls, groupOf = ({ label }) => label) {
  const seen = new Set();
  return calls.filter((call) => {
    const { name, status, args } = call;
    const shape = [groupOf(call), name, status, ...args.map((arg) => arg?.length ?? arg)].join();
    return !seen.has(shape) && seen.add(shape);
  });
}

/** A finding for each operation that none of the calls ran to success. */
export function uncovered(calls, table = operations) {
  const reached = new Set(calls.filter(({ status }) => status === 0).map(({ name }) => name));
  return [...table.keys()]
    .filter((name) => !reached.has(name))
    .map((name) => `${name} is not covered: add a step to support/workload`);
}

export function u32(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}
