/** HPKE's key schedule, messages and exports, and RFC 9458's requests, straight from the standards. */
import { createCipheriv, createHmac, hkdfSync } from 'node:crypto';
import { shake128, shake256 } from '@noble/hashes/sha3.js';
import { turboshake128, turboshake256 } from '@noble/hashes/sha3-addons.js';
import { AEADS, KDFS, KEM_NAMES } from '../lib/hpke.mjs';

const NOTHING = new Uint8Array();
const bytesOf = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const u16 = (value) => [value >> 8, value & 0xff];
const prefixed = (bytes) => bytesOf(u16(bytes.length), bytes);
const hashOf = (kdf) => kdf.slice('HKDF-'.length);
const idOf = (table, name) => Number(Object.keys(table).find((id) => table[id] === name));

export const SPONGES = {
  SHAKE128: shake128,
  SHAKE256: shake256,
  TurboSHAKE128: turboshake128,
  TurboSHAKE256: turboshake256,
};

function labeledDerive(kdf, suite, ikm, label, context, outputLength) {
  const input = bytesOf(ikm, 'HPKE-v1', suite, prefixed(label), u16(outputLength), context);
  return Buffer.from(SPONGES[kdf](input, { dkLen: outputLength }));
}

export function seedFor(kem, ikm) {
  const suite = bytesOf('KEM', u16(idOf(KEM_NAMES, kem.name)));
  return labeledDerive('SHAKE256', suite, ikm, 'DeriveKeyPair', [], kem.sizes.privateKey);
}

function oneStage(suite, keySize, sharedSecret, { psk, pskId, info }, kdf) {
  const size = kdf.endsWith('128') ? 32 : 64;
  const ikm = bytesOf(prefixed(psk), prefixed(sharedSecret));
  const context = bytesOf([psk.length ? 1 : 0], prefixed(pskId), prefixed(info));
  const all = labeledDerive(kdf, suite, ikm, 'secret', context, keySize + 12 + size);
  return {
    key: all.subarray(0, keySize),
    nonce: all.subarray(keySize, -size),
    export: (label, length) => labeledDerive(kdf, suite, all.subarray(-size), 'sec', label, length),
  };
}

function twoStages(suite, keySize, sharedSecret, { psk, pskId, info }, kdf) {
  const hash = hashOf(kdf);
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

function encrypt(aead, key, nonce, plaintext, aad = NOTHING) {
  const cipher = createCipheriv(aead.toLowerCase(), key, nonce, { authTagLength: 16 });
  return bytesOf(cipher.setAAD(aad).update(plaintext), cipher.final(), cipher.getAuthTag());
}

/** The context that `enc` starts: `export(label, length)`, and `seal(plaintext, aad, sequence)`. */
export function modelFor(privateKey, enc, options = {}) {
  const { kem } = privateKey;
  const { kdf = 'HKDF-SHA256', aead = 'AES-256-GCM' } = options;
  const ids = [idOf(KEM_NAMES, kem.name), idOf(KDFS, kdf), idOf(AEADS, aead)];
  const context = (SPONGES[kdf] ? oneStage : twoStages)(
    bytesOf('HPKE', ...ids.map(u16)),
    aead === 'AES-128-GCM' ? 16 : 32,
    kem.decapsulate(privateKey, enc.subarray(0, kem.sizes.ciphertext)),
    { psk: NOTHING, pskId: NOTHING, info: NOTHING, ...options },
    kdf,
  );
  function seal(plaintext, aad = NOTHING, sequence = 0) {
    const nonce = Buffer.from(context.nonce);
    nonce.writeBigUInt64BE(nonce.readBigUInt64BE(4) ^ BigInt(sequence), 4);
    return encrypt(aead, context.key, nonce, plaintext, aad);
  }
  return { ...context, seal };
}

/** Whether `sealed` is just what the standard makes of this plaintext, given its own `enc`. */
export function isSealOf(privateKey, sealed, plaintext, options = {}) {
  const expected = modelFor(privateKey, sealed, options).seal(plaintext, options.aad);
  return expected.equals(sealed.subarray(privateKey.kem.sizes.ciphertext));
}

/**
 * The exchange that a sealed request's `enc` starts: the whole `request(plaintext)`, and the
 * `keysOf(response)` and the whole `response(response, plaintext)` for a response's own nonce.
 */
export function exchangeFor(privateKey, sealed, options = {}) {
  const { label = 'ringkex', keyId = 0, kdf = 'HKDF-SHA256', aead = 'AES-256-GCM' } = options;
  const ids = [idOf(KEM_NAMES, privateKey.kem.name), idOf(KDFS, kdf), idOf(AEADS, aead)];
  const header = bytesOf([keyId], ...ids.map(u16));
  const enc = bytesOf(sealed.subarray(7, 7 + privateKey.kem.sizes.ciphertext));
  const info = bytesOf(label, ' request', [0], header);
  const context = modelFor(privateKey, enc, { kdf, aead, info });
  const size = context.key.length;
  const secret = context.export(bytesOf(label, ' response'), size);
  function keysOf(response) {
    const salt = bytesOf(enc, response.subarray(0, size));
    const derive = (name, length) => Buffer.from(hkdfSync(hashOf(kdf), secret, salt, name, length));
    return [derive('key', size), derive('nonce', 12)];
  }
  return {
    request: (plaintext) => bytesOf(header, enc, context.seal(plaintext)),
    response: (response, plaintext) =>
      bytesOf(response.subarray(0, size), encrypt(aead, ...keysOf(response), plaintext)),
    keysOf,
  };
}

/** Long arrays make `toEqual` slow. */
export const same = (a, b) => Buffer.compare(a, b) === 0;
