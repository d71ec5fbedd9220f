/** P-256 and P-384 (SP 800-186, section 3.2.1) in BigInt, for making tables. Not constant time. */

/** @typedef {[bigint, bigint] | undefined} Point Affine, or undefined for infinity. */
/** @typedef {{ bits: number, p: bigint, n: bigint, b: bigint, G: Point }} Curve */

/** @type {Record<string, Curve>} */
export const CURVES = {
  p256: {
    bits: 256,
    p: 2n ** 256n - 2n ** 224n + 2n ** 192n + 2n ** 96n - 1n,
    n: 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n,
    b: 0x5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604bn,
    G: [
      0x6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296n,
      0x4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5n,
    ],
  },
  p384: {
    bits: 384,
    p: 2n ** 384n - 2n ** 128n - 2n ** 96n + 2n ** 32n - 1n,
    n: 0xffffffffffffffffffffffffffffffffffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec196accc52973n,
    b: 0xb3312fa7e23ee7e4988e056be3f82d19181d9c6efe8141120314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aefn,
    G: [
      0xaa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b9859f741e082542a385502f25dbf55296c3a545e3872760ab7n,
      0x3617de4a96262c6f5d9e98bf9292dc29f8f41dbd289a147ce9da3113b5f0b8c00a60b1ce1d7e819d7a431d7c90ea0e5fn,
    ],
  },
};

/** @type {(a: bigint, m: bigint) => bigint} */
export const mod = (a, m) => ((a % m) + m) % m;

/** By Euclid's algorithm. @type {(a: bigint, m: bigint) => bigint} */
export function inverse(a, m) {
  let [r, nextR, t, nextT] = [m, mod(a, m), 0n, 1n];
  while (nextR) {
    const quotient = r / nextR;
    [r, nextR, t, nextT] = [nextR, r - quotient * nextR, nextT, t - quotient * nextT];
  }
  return mod(t, m);
}

/** By chord and tangent. @type {(curve: Curve, P: Point, Q: Point) => Point} */
export function add({ p }, P, Q) {
  if (!P || !Q) return P ?? Q;
  const [[x1, y1], [x2, y2]] = [P, Q];
  if (x1 === x2 && y1 !== y2) return undefined;
  const slope =
    x1 === x2 ? 3n * (x1 * x1 - 1n) * inverse(2n * y1, p) : (y2 - y1) * inverse(x2 - x1, p);
  const x = mod(slope * slope - x1 - x2, p);
  return [x, mod(slope * (x1 - x) - y1, p)];
}

/** @type {(curve: Curve, P: Point) => Point} */
export const negate = ({ p }, P) => P && [P[0], p - P[1]];

/** @type {(curve: Curve, scalar: bigint, P: Point) => Point} */
export function multiply(curve, scalar, P) {
  /** @type {Point} */
  let sum;
  for (const bit of mod(scalar, curve.n).toString(2)) {
    sum = add(curve, sum, sum);
    if (bit === '1') sum = add(curve, sum, P);
  }
  return sum;
}
