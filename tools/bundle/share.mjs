/** Takes what two packed modules have in common out of both, so that a bundle holds it once. */

/** Stands between the common passages, and in place of each. No packed text holds it. */
const GAP = ' ';

/** Each passage costs a bundle of one module a few bytes, so short ones are left in both. */
const SHORTEST = 48;

/** @type {(a: string, b: string) => { inA: number, inB: number, length: number }} */
function longestPassage(a, b) {
  /** @type {Map<string, number[]>} */
  const places = new Map();
  for (let inB = 0; inB + SHORTEST <= b.length; inB++) {
    const key = b.slice(inB, inB + SHORTEST);
    if (!places.get(key)?.push(inB)) places.set(key, [inB]);
  }
  let best = { inA: 0, inB: 0, length: 0 };
  for (let inA = 0; inA + SHORTEST <= a.length; inA++) {
    for (const inB of places.get(a.slice(inA, inA + SHORTEST)) ?? []) {
      if (inA > 0 && a[inA - 1] === b[inB - 1]) continue;
      let length = SHORTEST;
      while (inA + length < a.length && a[inA + length] === b[inB + length]) length++;
      if (length > best.length) best = { inA, inB, length };
    }
  }
  return best;
}

/** @type {(a: string, b: string) => { first: string, second: string, passages: string[] }} */
function divide(a, b) {
  const { inA, inB, length } = longestPassage(a, b);
  if (length === 0) return { first: a, second: b, passages: [] };
  const before = divide(a.slice(0, inA), b.slice(0, inB));
  const after = divide(a.slice(inA + length), b.slice(inB + length));
  return {
    first: before.first + GAP + after.first,
    second: before.second + GAP + after.second,
    passages: [...before.passages, a.slice(inA, inA + length), ...after.passages],
  };
}

/** `unpack(own[i], common)` of ts/backend/unpack.ts gives each module back. @type {(a: string, b: string) => { own: string[], common: string }} */
export function share(a, b) {
  const { first, second, passages } = divide(a, b);
  return { own: [first, second], common: passages.join(GAP) };
}
