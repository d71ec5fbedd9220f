/**
 * Where the core writes a shared secret. Handing the addon a new small array makes V8 allocate a
 * buffer for it outside the heap, which costs as much as two Keccak permutations; a copy of this
 * one array does not.
 */
export const secretSlot: Uint8Array = /* @__PURE__ */ new Uint8Array(32);

/** Moves the secret out of the slot, which is left wiped. */
export function takeSecret(): Uint8Array<ArrayBuffer> {
  const secret = new Uint8Array(32);
  secret.set(secretSlot);
  secretSlot.fill(0);
  return secret;
}
