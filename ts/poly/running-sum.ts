/** The spectrum that holds a long `dot`'s sum between calls of the core. */

/** A new array costs as much as several short products, so one is kept, wiped, up to this size. */
const MAX_KEPT_BYTES = 2 ** 18;

let idle: Uint8Array | undefined;

/** Zeros. The array is not kept while it is in use, in case the engine cuts the sum short. */
export function takeSum(size: number): Uint8Array {
  const sum = idle?.length === size ? idle : new Uint8Array(size);
  idle = undefined;
  return sum;
}

export function releaseSum(sum: Uint8Array): void {
  sum.fill(0);
  if (sum.length <= MAX_KEPT_BYTES) idle = sum;
}
