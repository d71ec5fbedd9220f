/** Sees every typed array that is made. Import this before the package. */
import { Decipheriv } from 'node:crypto';

const TYPES = Object.getOwnPropertyNames(globalThis).filter((name) =>
  /^(Big)?(Int|Uint|Float)\d+(Clamped)?Array$/.test(name),
);
const typedArray = Object.getPrototypeOf(Uint8Array.prototype);

/** The ways to get a new buffer that go through no constructor. */
const OTHER_MAKERS = [
  [typedArray, ['toReversed', 'toSorted', 'with']],
  [ArrayBuffer.prototype, ['slice']],
  [TextEncoder.prototype, ['encode']],
  [Decipheriv.prototype, ['update']],
];

// Memory that is freed this way keeps its content, so it must stay where it can be seen.
delete ArrayBuffer.prototype.transfer;

const seen = new WeakSet();
/** Buffers that were first seen through a part of them. Each such part counts as an array of its own. */
const blocks = new WeakSet();
let fresh = [];

function note(made, maker) {
  const buffer = made.buffer ?? made;
  const isPart = made.byteLength < buffer.byteLength;
  if (isPart && !seen.has(buffer)) blocks.add(buffer);
  else if (seen.has(buffer) && !blocks.has(buffer)) return made;
  seen.add(buffer);
  const allocation = { buffer, part: isPart ? [made.byteOffset, made.byteLength] : [] };
  Error.captureStackTrace(allocation, maker);
  fresh.push(allocation);
  return made;
}

for (const name of TYPES) {
  const construct = (Type, args, newTarget) =>
    note(Reflect.construct(Type, args, newTarget === watched ? Type : newTarget), construct);
  const watched = new Proxy(globalThis[name], { construct });
  // `slice`, `map` and `filter` find their constructor through the prototype.
  globalThis[name] = watched.prototype.constructor = watched;
}
for (const [prototype, names] of OTHER_MAKERS) {
  for (const name of names) {
    const original = prototype[name];
    prototype[name] = function maker(...args) {
      return note(original.apply(this, args), maker);
    };
  }
}

/** The buffers first seen since the last call, each with the `stack` that made it. */
export function takeAllocations() {
  const taken = fresh;
  fresh = [];
  return taken;
}
