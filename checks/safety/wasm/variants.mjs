/** Other secrets for a recorded call, under the same public inputs. */
import { seeded } from '../../../support/data.mjs';
import { describe, isSecretInput } from '../../../support/workload/calls.mjs';

/** Words at which comparisons and carries flip: 0, 1, -1, and both sides of a sign bit. */
const EDGES = [0n, 1n, -1n, 1n << 31n, (1n << 31n) - 1n, 1n << 63n, (1n << 63n) - 1n];

function edges(length, random) {
  const choices = random.bytes(Math.ceil(length / 8));
  const words = BigUint64Array.from(choices, (choice) => EDGES[choice % EDGES.length]);
  return new Uint8Array(words.buffer, 0, length);
}

const CHANGES = [
  (bytes, random) => random.bytes(bytes.length),
  (bytes, random) => random.bytes(bytes.length),
  (bytes) => new Uint8Array(bytes.length),
  (bytes) => new Uint8Array(bytes.length).fill(0xff),
  (bytes, random) => edges(bytes.length, random),
  // An early exit from a comparison shows when a long prefix stays the same.
  (bytes) => Uint8Array.from(bytes).fill(~bytes.at(-1), -1),
];

/** Argument lists, the call's own first. Some take valid secrets from the other calls, `siblings`. */
export function variantsOf({ params }, call, siblings) {
  const secrets = [...params.keys()].filter((i) => isSecretInput(params[i]) && call.args[i].length);
  if (secrets.length === 0) return [call.args];
  const random = seeded(describe(call));
  const replaced = (change) => call.args.map((arg, i) => (secrets.includes(i) ? change(i) : arg));
  const alike = siblings.filter(
    ({ name, args }) =>
      name === call.name &&
      secrets.every((i) => args[i].length === call.args[i].length) &&
      secrets.some((i) => Buffer.compare(args[i], call.args[i]) !== 0),
  );
  return [
    call.args,
    ...CHANGES.map((change) => replaced((i) => change(call.args[i], random))),
    // One secret at a time, in case another must fit a public input.
    ...(secrets.length > 1 ? secrets : []).map((i) =>
      call.args.with(i, random.bytes(call.args[i].length)),
    ),
    ...alike.slice(0, 2).map(({ args }) => replaced((i) => args[i])),
  ];
}
