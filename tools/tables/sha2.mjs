/** Prints core-c/sym/sha2_tables.h (FIPS 180-4, sections 4.2 and 5.3). */

/** @type {bigint[]} */
const primes = [];
for (let n = 2n; primes.length < 80; n++) if (primes.every((p) => n % p)) primes.push(n);

/** The first bits after the point of a root. @type {(prime: bigint, degree: bigint, bits: number) => string} */
function fraction(prime, degree, bits) {
  let root = 0n;
  for (let bit = 1n << 70n; bit; bit >>= 1n) {
    if ((root | bit) ** degree <= prime << (BigInt(bits) * degree)) root |= bit;
  }
  const digits = BigInt.asUintN(bits, root).toString(16);
  return `0x${digits.padStart(bits / 4, '0')},`;
}

/** @type {(from: number, to: number, degree: bigint, bits: number) => string} */
function roots(from, to, degree, bits) {
  const words = primes
    .slice(from, to)
    .map((prime, i) => `${i % (256 / bits) ? ' ' : '\n    '}${fraction(prime, degree, bits)}`);
  return `{${words.join('')}\n}`;
}

console.log(`/* Written by tools/tables/sha2.mjs. */
/* clang-format off */

/* The fractional parts of the square roots of the first 8 primes, and for SHA-384 of the next 8. */
static const sha2_chain sha256_initial = {.narrow = ${roots(0, 8, 2n, 32)}};
static const sha2_chain sha512_initial = {.wide = ${roots(0, 8, 2n, 64)}};
static const sha2_chain sha384_initial = {.wide = ${roots(8, 16, 2n, 64)}};

/* The fractional parts of the cube roots of the first primes. */
static const uint32_t sha256_round_constants[64] = ${roots(0, 64, 3n, 32)};
static const uint64_t sha512_round_constants[80] = ${roots(0, 80, 3n, 64)};`);
