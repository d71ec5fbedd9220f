/** HPKE's key schedule, messages and exports, straight from the standard and on node:crypto. */
import { createCipheriv, createHash, createHmac } from 'node:crypto';
import { AEADS, KDFS, KEM_NAMES } from '../lib/hpke.mjs';

const NOTHING = new Uint8Array();
const bytesOf = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const u16 = (value) => [value >> 8, value & 0xff];
const prefixed = (bytes) => bytesOf(u16(bytes.length), bytes);
const idOf = (table, name) => Number(Object.keys(table).find((id) => table[id] === name));

function labeledDerive(suite, ikm, label, context, outputLength) {
  const input = bytesOf(ikm, 'HPKE-v1', suite, prefixed(label), u16(outputLength), context);
  return createHash('shake256', { outputLength }).update(input).digest();
}

export function seedFor(kem, ikm) {
  const suite = bytesOf('KEM', u16(idOf(KEM_NAMES, kem.name)));
  return labeledDerive(suite, ikm, 'DeriveKeyPair', [], kem.sizes.privateKey);
}

function oneStage(suite, keySize, sharedSecret, { psk, pskId, info }) {
  const ikm = bytesOf(prefixed(psk), prefixed(sharedSecret));
  const context = bytesOf([psk.length ? 1 : 0], prefixed(pskId), prefixed(info));
  const all = labeledDerive(suite, ikm, 'secret', context, keySize + 12 + 64);
  return {
    key: all.subarray(0, keySize),
    nonce: all.subarray(keySize, -64),
    export: (label, length) => labeledDerive(suite, all.subarray(-64), 'sec', label, length),
  };
}

function twoStages(suite, keySize, sharedSecret, { psk, pskId, info }, hash) {
  const hmac = (key, ...parts) =>
    createHmac(hash, key)
      .update(bytesOf(...parts))
      .digest();
  const extract = (salt, label, ikm) => hmac(salt, 'HPKE-v1', suite, label, ikm);
  function expand(prk, label, context, length) {
    const blocks = [[]];
    while (bytesOf(...blocks).length < length) {
      const count = [blocks.length];
      blocks.push(hmac(prk, blocks.at(-1), u16(length), 'HPKE-v1', suite, label, context, count));
    }
    return bytesOf(...blocks).subarray(0, length);
  }
  const hashes = [extract('', 'psk_id_hash', pskId), extract('', 'info_hash', info)];
  const context = bytesOf([psk.length ? 1 : 0], ...hashes);
  const secret = extract(sharedSecret, 'secret', psk);
  const exporter = expand(secret, 'exp', context, secret.length);
  return {
    key: expand(secret, 'key', context, keySize),
    nonce: expand(secret, 'base_nonce', context, 12),
    export: (label, length) => expand(exporter, 'sec', label, length),
  };
}

/** The context that `enc` starts: `export(label, length)`, and `seal(plaintext, aad, sequence)`. */
export function modelFor(privateKey, enc, options = {}) {
  const { kem } = privateKey;
  const { kdf = 'HKDF-SHA256', aead = 'AES-256-GCM' } = options;
  const ids = [idOf(KEM_NAMES, kem.name), idOf(KDFS, kdf), idOf(AEADS, aead)];
  const context = (kdf === 'SHAKE256' ? oneStage : twoStages)(
    bytesOf('HPKE', ...ids.map(u16)),
    aead === 'AES-128-GCM' ? 16 : 32,
    kem.decapsulate(privateKey, enc.subarray(0, kem.sizes.ciphertext)),
    { psk: NOTHING, pskId: NOTHING, info: NOTHING, ...options },
    kdf.slice('HKDF-'.length),
  );
  function seal(plaintext, aad = NOTHING, sequence = 0) {
    const nonce = Buffer.from(context.nonce);
    nonce.writeBigUInt64BE(nonce.readBigUInt64BE(4) ^ BigInt(sequence), 4);
    const cipher = createCipheriv(aead.toLowerCase(), context.key, nonce, { authTagLength: 16 });
    return bytesOf(cipher.setAAD(aad).update(plaintext), cipher.final(), cipher.getAuthTag());
  }
  return { ...context, seal };
}

/** Whether `sealed` is just what the standard makes of this plaintext, given its own `enc`. */
export function isSealOf(privateKey, sealed, plaintext, options = {}) {
  const expected = modelFor(privateKey, sealed, options).seal(plaintext, options.aad);
  return expected.equals(sealed.subarray(privateKey.kem.sizes.ciphertext));
}

/** Long arrays make `toEqual` slow. */
export const same = (a, b) => Buffer.compare(a, b) === 0;
