/** Integers modulo 2^255 - 19 and X25519 in BigInt, as RFC 7748 gives them. */
import { fromHex, toHex } from '../../support/data.mjs';

export const P = 2n ** 255n - 19n;
export const mod = (a) => ((a % P) + P) % P;

/** Ignores bit 255. */
export const fromBytes = (bytes) => BigInt(`0x${toHex(bytes.toReversed())}`) % 2n ** 255n;
export const toBytes = (value) => fromHex(value.toString(16).padStart(64, '0')).reverse();

/** Zero has the inverse zero. */
export function invert(a) {
  let [r, nextR, t, nextT] = [P, mod(a), 0n, 1n];
  while (nextR) [r, nextR, t, nextT] = [nextR, r % nextR, nextT, t - (r / nextR) * nextT];
  return mod(t);
}

export function ladderStep([x2, z2, x3, z3], x1) {
  const [a, b, c, d] = [x2 + z2, x2 - z2, x3 + z3, x3 - z3];
  const e = a * a - b * b;
  const [da, cb] = [d * a, c * b];
  return [(a * b) ** 2n, e * (a * a + 121665n * e), (da + cb) ** 2n, x1 * (da - cb) ** 2n].map(mod);
}

/** The u coordinate of a multiple, as a numerator and a denominator. */
export function ladder(k, x1) {
  const swap = ([x2, z2, x3, z3]) => [x3, z3, x2, z2];
  let state = [1n, 0n, x1, 1n];
  for (const bit of k.toString(2)) {
    state = bit === '1' ? swap(ladderStep(swap(state), x1)) : ladderStep(state, x1);
  }
  return state.slice(0, 2);
}

export function x25519(scalar, point) {
  const [x, z] = ladder((fromBytes(scalar) & ~7n) | (2n ** 254n), fromBytes(point));
  return toBytes(mod(x * invert(z)));
}

const ORDER = 2n ** 252n + 27742317777372353535851937790883648493n;

/** The order of a point's torsion part, or undefined if the point is on the twist. */
export function torsionOf(point) {
  const [x, z] = ladder(ORDER, fromBytes(point));
  if (z === 0n) return 1;
  if (x === 0n) return 2;
  return [4, 8].find((order) => ladder(BigInt(order), mod(x * invert(z)))[1] === 0n);
}

export const BASE_POINT = toBytes(9n);

/** Every encoding of a point of order 1, 2, 4 or 8, on the curve or on its twist. */
export const LOW_ORDER_POINTS = [
  ...[0n, 1n, P - 1n, P, P + 1n],
  325606250916557431795983626356110631294008115727848805560023387167927233504n,
  39382357235489614581723060781553021112529911719440698176882885853963445705823n,
].flatMap((u) => [toBytes(u), toBytes(u + 2n ** 255n)]);

/** The position of limb i, and its width, in an element of `limbs` limbs. */
export const limbStart = (limbs, i) => Math.ceil((255 * i) / limbs);
export const limbBits = (limbs, i) => limbStart(limbs, i + 1) - limbStart(limbs, i);

/** The largest magnitude of limb i in an element of this size (core-c/x25519/limbs.h). */
export const limbLimit = (limbs, i, size) =>
  Math.floor(size * 1.01 * 2 ** (limbBits(limbs, i) - 1));

/** The limbs of a factor and of a product are below these (core-c/x25519/field_ifma.h). */
export const IFMA_FACTOR = 2n ** 52n;
export const IFMA_PRODUCT = 267n * 2n ** 52n;
