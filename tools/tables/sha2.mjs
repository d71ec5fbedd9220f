/** Prints core-c/sym/sha2_tables.h (FIPS 180-4, sections 4.2.3 and 5.3.5). */

/** @type {bigint[]} */
const primes = [];
for (let n = 2n; primes.length < 80; n++) if (primes.every((p) => n % p)) primes.push(n);

/** The first 64 bits after the point of a root. @type {(prime: bigint, degree: bigint) => string} */
function fraction(prime, degree) {
  let root = 0n;
  for (let bit = 1n << 70n; bit; bit >>= 1n) {
    if ((root | bit) ** degree <= prime << (64n * degree)) root |= bit;
  }
  return `0x${BigInt.asUintN(64, root).toString(16).padStart(16, '0')},`;
}

/** @type {(name: string, count: number, degree: bigint) => string} */
function table(name, count, degree) {
  const words = primes
    .slice(0, count)
    .map((prime, i) => `${i % 4 ? ' ' : '\n    '}${fraction(prime, degree)}`);
  return `static const uint64_t ${name}[${count}] = {${words.join('')}\n};`;
}

console.log(`/* Written by tools/tables/sha2.mjs. */
/* clang-format off */

/* The fractional parts of the square roots of the first 8 primes. */
${table('sha512_initial_hash', 8, 2n)}

/* The fractional parts of the cube roots of the first 80 primes. */
${table('sha512_round_constants', 80, 3n)}`);
