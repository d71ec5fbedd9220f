/** Encrypted keys and certificates, written independently of the library and of any test runner. */
import { createCipheriv, pbkdf2Sync } from 'node:crypto';
import { fromHex, seeded } from './data.mjs';

export const join = (...parts) => new Uint8Array(Buffer.concat(parts.map((p) => Buffer.from(p))));

/** A DER element, written independently of the library's own writer. */
export function der(tag, ...parts) {
  const content = join(...parts);
  const { length } = content;
  const header =
    length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length];
  return join([tag], header, content);
}

const identify = (oid, ...parameters) => der(0x30, der(0x06, fromHex(oid)), ...parameters);

/**
 * PBES2 with AES-256-CBC and one iteration of PBKDF2-HMAC-SHA256, which is quick to open. `stated`
 * makes the file claim other `iterations` or a `keyLength`, as bytes, or another `iv`.
 */
export function encryptedFile(plaintext, passphrase, stated = {}) {
  const [salt, iv] = [8, 16].map(seeded('encrypted file').bytes);
  const cipher = createCipheriv('aes-256-cbc', pbkdf2Sync(passphrase, salt, 1, 32, 'sha256'), iv);
  const counts = [stated.iterations ?? [1], stated.keyLength].filter(Boolean);
  const hash = identify('2a864886f70d0209', der(0x05));
  const kdf = der(0x30, der(0x04, salt), ...counts.map((count) => der(0x02, count)), hash);
  const aes = identify('60864801650304012a', der(0x04, stated.iv ?? iv));
  const scheme = der(0x30, identify('2a864886f70d01050c', kdf), aes);
  const ciphertext = der(0x04, cipher.update(plaintext), cipher.final());
  return der(0x30, identify('2a864886f70d01050d', scheme), ciphertext);
}

/** An X.509 certificate around this SPKI, with empty names and no valid signature. */
export function certificateFile(spki, version = der(0xa0, der(0x02, [2]))) {
  const [ed25519, empty] = [identify('2b6570'), der(0x30)];
  const body = der(0x30, version, der(0x02, [1]), ed25519, empty, empty, empty, spki);
  return der(0x30, body, ed25519, der(0x03, new Uint8Array(65)));
}
