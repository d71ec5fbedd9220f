/**
 * Memory for the public half of a new key pair. An `ArrayBuffer` costs about as much as NTTRU's key
 * generation, so these are cut from larger ones. No piece is used twice, holds a secret, or reaches
 * the caller. A key that lives on keeps its whole block alive, which is why blocks are small.
 */
const BLOCK_BYTES = 16384;

let block: ArrayBuffer;
let used = BLOCK_BYTES;

export function newPublicState(size: number): Uint8Array {
  if (used + size > BLOCK_BYTES) {
    block = new ArrayBuffer(BLOCK_BYTES);
    used = 0;
  }
  const state = new Uint8Array(block, used, size);
  used += size;
  return state;
}
