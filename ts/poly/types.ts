import type { Bytes } from '../check/bytes.js';

/**
 * Coefficients, lowest degree first. Negative and oversized ones are reduced modulo q, and missing
 * ones are zero. Typed arrays are handled in constant time; plain arrays are not.
 */
export type Polynomial =
  | readonly (number | bigint)[]
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | BigInt64Array
  | BigUint64Array;

export type Modulo = 'x^n+1' | 'x^n-1';

/** Entry j of a bit-reversed `ntt` is the natural order's entry at the bit reversal of j. */
export type Order = 'natural' | 'bit-reversed';

/** `'auto'` is the fastest. A named method runs that algorithm, or is refused. */
export type Method =
  | 'auto'
  | 'kred'
  | 'montgomery'
  | 'lazy'
  | 'plantard'
  | 'shoup'
  | 'barrett'
  | 'fma'
  | 'ptntt'
  | 'iptntt'
  | 'karatsuba-ntt'
  | 'crt';

export interface RingOptions<Q extends number | bigint = number | bigint> {
  /** The number of coefficients, from 1 to 2^20. */
  n: number;
  /** A `number` from 2 to 2^32, or a `bigint` from 2 to 2^64. It need not be prime. */
  q: Q;
  modulo: Modulo;
  method?: Method;
  /** For `ptntt`, `iptntt` and `karatsuba-ntt`: split into 2^rounds parts. From 1 to 3. */
  rounds?: number;
  /**
   * The root of unity for `ntt`: of order 2n for x^n+1, and n for x^n-1. For x^n+1 the default
   * is the smallest such root. For x^n-1 it is g^((q-1)/n), where g is the smallest generator modulo
   * q, so the roots of all sizes are powers of one another.
   */
  root?: number | bigint;
  /** The order of `ntt` and `intt`. `'bit-reversed'`, as in ML-DSA, needs n to be a power of two. */
  order?: Order;
}

/** How a ring multiplies. What `auto` chooses may differ between backends and versions. */
export interface Plan {
  /** The algorithm. As the option `method`, on this backend, it gives this same plan. */
  readonly method: Exclude<Method, 'auto'>;
  /** Each factor is split into 2^rounds parts. */
  readonly rounds: number;
  /** The points of each transform. */
  readonly transformSize: number;
  /** How many primes the product is computed modulo. */
  readonly primes: number;
  /** The name of the modular multiplication, such as 'lazy Shoup'. */
  readonly arithmetic: string;
  /** The width of a coefficient in the transform, and how many one instruction handles. */
  readonly laneBits: number;
  readonly lanes: number;
  /** The layers that need an extra reduction, counted from 1 in the order in which they run. */
  readonly reductions: { readonly forward: readonly number[]; readonly inverse: readonly number[] };
  /** The size of its tables, which are built at the first product. */
  readonly tableBytes: number;
  /** All this in a sentence. */
  readonly summary: string;
}

/** A polynomial that is already transformed, for any ring made with the same options. */
export interface Prepared {
  /** Wipes it. Using it afterwards is `DESTROYED`. */
  destroy(): void;
  /** The same as `destroy`, for `using`. */
  [Symbol.dispose](): void;
}

// In a method of one argument, the overload without `out` comes last, because `list.map(ring.ntt)`
// takes its type from the last overload.

/** What `Ring` and `RnsRing` share. `out` may be one of the inputs. */
export interface Arithmetic<In, Out, Fresh> {
  multiply(a: In | Prepared, b: In | Prepared): Fresh;
  multiply<T extends Out>(a: In | Prepared, b: In | Prepared, out: T): T;
  add(a: In, b: In): Fresh;
  add<T extends Out>(a: In, b: In, out: T): T;
  subtract(a: In, b: In): Fresh;
  subtract<T extends Out>(a: In, b: In, out: T): T;
  /** c * a, for a public integer c of any size and sign. Beyond 2^53, it must be a `bigint`. */
  scale(a: In, c: number | bigint): Fresh;
  scale<T extends Out>(a: In, c: number | bigint, out: T): T;
  /** The product entry by entry, as of two results of `ntt`. */
  pointwise(a: In, b: In): Fresh;
  pointwise<T extends Out>(a: In, b: In, out: T): T;
  /**
   * a(x^k), for a public integer k.
   *
   * @throws {RingkexError} `INVALID_PARAMETER` unless k is coprime to 2n for x^n+1, and n for x^n-1.
   */
  automorphism(a: In, k: number | bigint): Fresh;
  automorphism<T extends Out>(a: In, k: number | bigint, out: T): T;
  /**
   * The polynomial whose product with a is 1.
   *
   * @throws {RingkexError} `NOT_INVERTIBLE` if there is none, which leaves `out` as it was;
   *   `INVALID_PARAMETER` in a ring that has no `ntt`.
   */
  inverse<T extends Out>(a: In, out: T): T;
  inverse(a: In): Fresh;
  /**
   * Takes each coefficient as the integer in [-Q/2, Q/2), Q being this ring's whole modulus, and
   * reduces that into `target`, a ring of the same n. It is exact. `out` is a result of the target.
   */
  convert<Q extends number | bigint>(a: In, target: Ring<Q>): Result<Q>;
  convert(a: In, target: RnsRing): BigUint64Array<ArrayBuffer>;
  convert<Q extends number | bigint, T extends Result<Q, ArrayBufferLike>>(
    a: In,
    target: Ring<Q>,
    out: T,
  ): T;
  convert<T extends BigUint64Array>(a: In, target: RnsRing, out: T): T;
  /**
   * Transforms a factor once, for use in many products. With `out`, an earlier result that is not
   * destroyed, it overwrites that and allocates nothing.
   */
  prepare(a: In, out: Prepared): Prepared;
  prepare(a: In): Prepared;
  /** a[0] * b[0] + a[1] * b[1] + ..., with one inverse transform. */
  dot(a: readonly (In | Prepared)[], b: readonly (In | Prepared)[]): Fresh;
  dot<T extends Out>(a: readonly (In | Prepared)[], b: readonly (In | Prepared)[], out: T): T;
  /**
   * Entry j is a(root^(2j+1)) for x^n+1, and a(root^j) for x^n-1, unless the ring has another `order`.
   *
   * @throws {RingkexError} `INVALID_PARAMETER` unless q is a prime that has such a root.
   */
  ntt<T extends Out>(a: In, out: T): T;
  ntt(a: In): Fresh;
  /** The inverse of `ntt`. */
  intt<T extends Out>(a: In, out: T): T;
  intt(a: In): Fresh;
}

/**
 * Uniform modulo q, uniform over -1, 0 and 1, or the difference of two sums of `binomial` coins,
 * which is from 1 to 32.
 */
export type Distribution = 'uniform' | 'ternary' | { readonly binomial: number };

/** The same seed, nonce, distribution and ring give the same sample in every release. */
export interface SampleOptions {
  /** 32 random bytes. */
  seed: Bytes;
  /** From 0 to 2^53 - 1. Give each polynomial that comes from one seed its own. */
  nonce: number;
}

/** What a lattice scheme needs besides arithmetic, on both kinds of ring. */
export interface SchemeSteps<In, Out, Fresh> {
  /** A random polynomial, from the platform's randomness or from a seed. */
  sample(distribution: Distribution, options?: SampleOptions): Fresh;
  sample<T extends Out>(distribution: Distribution, options: SampleOptions | undefined, out: T): T;
  /** Packs each coefficient in as many bits as q - 1 has, as FIPS 203's ByteEncode does. */
  toBytes(a: In): Uint8Array<ArrayBuffer>;
  /**
   * The inverse of `toBytes`.
   *
   * @throws {RingkexError} `INVALID_LENGTH`; `INVALID_PARAMETER` for a coefficient of q or more or a
   *   padding bit that is set, which leaves `out` as it was.
   */
  fromBytes<T extends Out>(bytes: Bytes, out: T): T;
  fromBytes(bytes: Bytes): Fresh;
  /**
   * round(a * T / Q) modulo T, for each coefficient a in [0, Q), with halves going up. Q is this
   * ring's whole modulus, and T is that of `target`, a ring of the same n. It is exact.
   */
  rescale<Q extends number | bigint>(a: In, target: Ring<Q>): Result<Q>;
  rescale(a: In, target: RnsRing): BigUint64Array<ArrayBuffer>;
  rescale<Q extends number | bigint, T extends Result<Q, ArrayBufferLike>>(
    a: In,
    target: Ring<Q>,
    out: T,
  ): T;
  rescale<T extends BigUint64Array>(a: In, target: RnsRing, out: T): T;
  /** a * x^k, for a public integer k of either sign. */
  shift(a: In, k: number | bigint): Fresh;
  shift<T extends Out>(a: In, k: number | bigint, out: T): T;
}

/** The digits of `decompose`. Below, b is the bit length of q - 1. */
export interface DecomposeOptions {
  /** The base B is 2^bits. From 2 to 30. */
  bits: number;
  /** How many digits, from 1 to ceil(b / bits). */
  levels: number;
}

export type Result<Q, B extends ArrayBufferLike = ArrayBuffer> = Q extends bigint
  ? BigUint64Array<B>
  : Uint32Array<B>;

/** Polynomials modulo q and x^n+1 or x^n-1. Results lie in [0, q). A ring needs no disposal. */
export interface Ring<Q extends number | bigint = number | bigint>
  extends
    Arithmetic<Polynomial, Result<Q, ArrayBufferLike>, Result<Q>>,
    SchemeSteps<Polynomial, Result<Q, ArrayBufferLike>, Result<Q>> {
  readonly n: number;
  readonly q: Q;
  readonly modulo: Modulo;
  readonly plan: Plan;
  /** The root that `ntt` uses, or `undefined` if there is none. */
  readonly root: Q | undefined;
  /** The same polynomial with coefficients in [-q/2, q/2). */
  center<T extends (Q extends bigint ? BigInt64Array : Int32Array)>(a: Polynomial, out: T): T;
  center(a: Polynomial): Q extends bigint ? BigInt64Array<ArrayBuffer> : Int32Array<ArrayBuffer>;
  /**
   * Signed digits, the lowest first. Each coefficient is centred and rounded to its top
   * `bits * levels` bits, with halves going up. Digits lie in [-B/2, B/2), but the last may be B/2.
   */
  decompose(a: Polynomial, options: DecomposeOptions): Int32Array<ArrayBuffer>[];
  decompose<T extends readonly Int32Array[]>(a: Polynomial, options: DecomposeOptions, out: T): T;
}

export interface RnsRingOptions {
  n: number;
  /** Up to 64 distinct primes below 2^62, as from `findNttPrimes`. n times their number is at most 2^23. */
  moduli: readonly (bigint | number)[] | BigUint64Array;
  modulo: Modulo;
  method?: Method;
  /** The root of unity for `ntt` modulo each prime, in the order of `moduli`. Each is as a `Ring`'s `root`. */
  roots?: readonly (bigint | number)[] | BigUint64Array;
  order?: Order;
}

/** Polynomials modulo a product of primes. Coefficient j modulo prime i is at index i * n + j. */
export interface RnsRing
  extends
    Arithmetic<BigUint64Array, BigUint64Array, BigUint64Array<ArrayBuffer>>,
    SchemeSteps<BigUint64Array, BigUint64Array, BigUint64Array<ArrayBuffer>> {
  readonly n: number;
  readonly moduli: readonly bigint[];
  readonly modulo: Modulo;
  /** For each prime. */
  readonly plans: readonly Plan[];
  readonly roots: readonly bigint[];
  /** An element, from signed integers of any size. */
  fromCoefficients<T extends BigUint64Array>(polynomial: Polynomial, out: T): T;
  fromCoefficients(polynomial: Polynomial): BigUint64Array<ArrayBuffer>;
  /** The coefficients in [0, Q), or centred in [-Q/2, Q/2), Q being the primes' product. Not constant time. */
  toBigInts(a: BigUint64Array, options?: { centered?: boolean }): bigint[];
  toBigInts(a: BigUint64Array): bigint[];
}
