import { expectError } from './keys.mjs';

/** Our options, by their numbers in IANA's HPKE registry. */
export const KEM_NAMES = {
  0x40: 'ML-KEM-512',
  0x41: 'ML-KEM-768',
  0x42: 'ML-KEM-1024',
  0x50: 'MLKEM768-P256',
  0x51: 'MLKEM1024-P384',
  0x647a: 'X-Wing',
};
export const KDFS = {
  1: 'HKDF-SHA256',
  2: 'HKDF-SHA384',
  3: 'HKDF-SHA512',
  0x10: 'SHAKE128',
  0x11: 'SHAKE256',
  0x12: 'TurboSHAKE128',
  0x13: 'TurboSHAKE256',
};
export const HKDFS = [KDFS[1], KDFS[2], KDFS[3]];
export const AEADS = {
  1: 'AES-128-GCM',
  2: 'AES-256-GCM',
  3: 'ChaCha20-Poly1305',
  0xffff: 'export-only',
};
export const CIPHERS = [AEADS[1], AEADS[2], AEADS[3]];

export const utf8 = (text) => new TextEncoder().encode(text);

export async function rejects(promise, code, message) {
  const error = await promise.then(
    () => 'no error',
    (reason) => reason,
  );
  expectError(error, code, message);
}
