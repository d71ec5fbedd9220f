import { createHash } from 'node:crypto';

export const fromHex = (text) => new Uint8Array(Buffer.from(text, 'hex'));
export const toHex = (bytes) => Buffer.from(bytes).toString('hex');

/** Repeatable randomness: the same label gives the same sequence. */
export function seeded(label) {
  let counter = 0;
  const bytes = (outputLength) =>
    new Uint8Array(
      createHash('shake128', { outputLength }).update(`${label} ${counter++}`).digest(),
    );
  return { bytes, below: (limit) => Buffer.from(bytes(6)).readUIntLE(0, 6) % limit };
}

/** What `action` throws. Fails if it throws nothing. */
export function thrown(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error('expected an error, but none was thrown');
}
