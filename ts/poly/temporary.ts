/** Bytes that hold a secret for part of one operation, such as a long `dot`'s running sum. */

/** A new array costs as much as several short products, so one is kept, wiped, up to this size. */
const MAX_KEPT_BYTES = 2 ** 18;

let idle: Uint8Array | undefined;

/** Zeros. The array is not kept while it is in use, in case the engine cuts the operation short. */
export function takeTemporary(size: number): Uint8Array {
  const bytes = idle?.length === size ? idle : new Uint8Array(size);
  idle = undefined;
  return bytes;
}

export function releaseTemporary(bytes: Uint8Array): void {
  bytes.fill(0);
  if (bytes.length <= MAX_KEPT_BYTES) idle = bytes;
}
