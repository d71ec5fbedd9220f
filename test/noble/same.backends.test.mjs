/** Every export of ringkex/noble gives noble's bytes, and throws where noble does. */
import { createHash } from 'node:crypto';
import { runInNewContext } from 'node:vm';
import * as hybrid from '@noble/post-quantum/hybrid.js';
import * as mlkem from '@noble/post-quantum/ml-kem.js';
import { RingkexError } from 'ringkex';
import * as ours from 'ringkex/noble';
import { describe, expect, test } from 'vitest';
import { valueAt } from '../../core-c/ops/facts.mjs';
import { facts } from '../../core-c/ops/mlkem.mjs';
import { seeded, toHex } from '../../support/data.mjs';
import { core } from '../../support/library.mjs';

const theirs = { ...mlkem, ...hybrid };
const ML_KEMS = ['ml_kem512', 'ml_kem768', 'ml_kem1024'];
const HYBRIDS = ['ml_kem768_x25519', 'ml_kem768_p256', 'ml_kem1024_p384'];
const OLD_NAMES = {
  XWing: 'ml_kem768_x25519',
  MLKEM768X25519: 'ml_kem768_x25519',
  MLKEM768P256: 'ml_kem768_p256',
  MLKEM1024P384: 'ml_kem1024_p384',
};

test('the exports are those tested here', () => {
  const names = [...ML_KEMS, ...HYBRIDS, ...Object.keys(OLD_NAMES), 'PARAMS'];
  expect(Object.keys(ours).sort()).toEqual(names.sort());
  for (const [old, name] of Object.entries(OLD_NAMES)) expect(ours[old]).toBe(ours[name]);
  expect(ours.PARAMS).toEqual(theirs.PARAMS);
});

const shown = (value) =>
  ArrayBuffer.isView(value)
    ? `${value.constructor.name} ${toHex(value)}`
    : Object.fromEntries(Object.entries(value).map(([name, bytes]) => [name, shown(bytes)]));

function outcome(use, kem, errorClass) {
  try {
    return shown(use(kem));
  } catch (error) {
    expect(error).toBeInstanceOf(errorClass);
    return 'throws';
  }
}

/** Runs `use` on both, expects the same of them, and returns that. */
const comparing = (name) => (use, what) => {
  const expected = outcome(use, theirs[name], Error);
  expect(outcome(use, ours[name], RingkexError), what).toEqual(expected);
  return expected;
};

const changed = (bytes, at, bit = 1) => bytes.map((byte, i) => (i === at ? byte ^ bit : byte));

/** Other things that hold, or seem to hold, these bytes. */
const disguises = (bytes) => ({
  'a Buffer': Buffer.from(bytes),
  'a view at an offset': Uint8Array.of(9, ...bytes, 9).subarray(1, -1),
  "another realm's": runInNewContext('Uint8Array').from(bytes),
  'an ArrayBuffer': bytes.slice().buffer,
  'a DataView': new DataView(bytes.slice().buffer),
  'an Int8Array': Int8Array.from(bytes),
  'a Uint8ClampedArray': Uint8ClampedArray.from(bytes),
  'an array': [...bytes],
  hex: toHex(bytes),
  'a byte short': bytes.subarray(1),
  'a byte long': Uint8Array.of(...bytes, 0),
  empty: new Uint8Array(),
  null: null,
  zero: 0,
});

function exampleOf(name) {
  const kem = theirs[name];
  const random = seeded(name);
  const [seed, msg] = [kem.lengths.seed, kem.lengths.msgRand].map(random.bytes);
  const keys = kem.keygen(seed);
  return { random, seed, msg, ...keys, ...kem.encapsulate(keys.publicKey, msg) };
}

describe.for([...ML_KEMS, ...HYBRIDS])('%s', (name) => {
  const same = comparing(name);
  const { random, seed, msg, publicKey, secretKey, cipherText, sharedSecret } = exampleOf(name);

  test('has the same members', () => {
    const members = (kem) => [Object.keys(kem).sort(), kem.lengths, kem.info];
    expect(members(ours[name])).toEqual(members(theirs[name]));
    expect([ours[name], ours[name].lengths].every(Object.isFrozen)).toBe(true);
  });

  test('seeded runs are equal, with altered ciphertexts and keys too', () => {
    const altered = (bytes) => changed(bytes, random.below(bytes.length), 1 << random.below(8));
    for (let round = 0; round < (ML_KEMS.includes(name) ? 12 : 2); round++) {
      const [newSeed, newMsg] = [seed.length, msg.length].map(random.bytes);
      const keys = ours[name].keygen(newSeed);
      const sent = ours[name].encapsulate(keys.publicKey, newMsg).cipherText;
      const [otherText, otherPublic, otherSecret] = [sent, keys.publicKey, keys.secretKey].map(
        altered,
      );
      same((kem) => kem.keygen(newSeed));
      same((kem) => kem.getPublicKey(keys.secretKey));
      same((kem) => kem.encapsulate(keys.publicKey, newMsg));
      same((kem) => kem.decapsulate(sent, keys.secretKey));
      same((kem) => kem.decapsulate(otherText, keys.secretKey));
      same((kem) => kem.decapsulate(sent, otherSecret));
      same((kem) => kem.encapsulate(otherPublic, newMsg));
    }
  });

  test('with no seed, each call is fresh and noble understands it', () => {
    const { keygen, encapsulate } = ours[name];
    const keys = keygen();
    const sent = encapsulate(keys.publicKey, undefined);
    expect(theirs[name].decapsulate(sent.cipherText, keys.secretKey)).toEqual(sent.sharedSecret);
    expect(keygen(undefined).secretKey).not.toEqual(keys.secretKey);
    expect(encapsulate(keys.publicKey).sharedSecret).not.toEqual(sent.sharedSecret);
  });

  test.for([
    ['keygen', [seed]],
    ['getPublicKey', [secretKey]],
    ['encapsulate', [publicKey, msg]],
    ['decapsulate', [cipherText, secretKey]],
  ])('%s takes and refuses the same arguments, and changes none', ([method, args]) => {
    const before = args.map(toHex);
    args.forEach((bytes, i) => {
      for (const [what, value] of Object.entries(disguises(bytes))) {
        same((kem) => kem[method](...args.with(i, value)), `argument ${i} as ${what}`);
      }
    });
    expect(same((kem) => kem[method](...args, 'surplus'))).not.toBe('throws');
    if (method !== 'keygen') expect(same((kem) => kem[method]())).toBe('throws');
    // Wiping a result must not reach an argument.
    const result = ours[name][method](...args);
    for (const bytes of ArrayBuffer.isView(result) ? [result] : Object.values(result))
      bytes.fill(0);
    expect(args.map(toHex)).toEqual(before);
  });

  test('keys, ciphertexts and randomness whose ends are all zeros or all ones', () => {
    for (const byte of [0, 0xff]) {
      for (const [from, to] of [[0, 2], [-32], [32]]) {
        const filled = (bytes) => bytes.slice().fill(byte, from, to);
        same((kem) => kem.encapsulate(filled(publicKey), msg));
        same((kem) => kem.decapsulate(filled(cipherText), secretKey));
      }
      same((kem) => kem.encapsulate(publicKey, msg.slice().fill(byte)));
    }
    expect(ours[name].decapsulate(cipherText, secretKey)).toEqual(sharedSecret);
  });
});

test('X-Wing meets points of low order, unreduced points and a set top bit as noble does', () => {
  const same = comparing('ml_kem768_x25519');
  const { msg, publicKey, secretKey, cipherText } = exampleOf('ml_kem768_x25519');
  const p = 2n ** 255n - 19n;
  const ORDER_8 = 0xb8495f16056286fdb1329ceb8d09da6ac49ff1fae35616aeb8413b7c7aebe0n;
  const refused = [0n, 1n, p - 1n, p, p + 1n, ORDER_8];
  for (const u of [...refused, 2n, p + 9n]) {
    for (const top of [0n, 2n ** 255n]) {
      const point = Buffer.from((u + top).toString(16).padStart(64, '0'), 'hex').reverse();
      const ending = (bytes) => Buffer.concat([bytes.subarray(0, -32), point]);
      const sent = same((kem) => kem.encapsulate(ending(publicKey), msg));
      const received = same((kem) => kem.decapsulate(ending(cipherText), secretKey));
      expect([sent === 'throws', received === 'throws']).toEqual(
        Array(2).fill(refused.includes(u)),
      );
    }
  }
});

describe.for(ML_KEMS)('%s, in its expanded keys', (name) => {
  const same = comparing(name);
  const { msg, publicKey, secretKey, cipherText } = exampleOf(name);
  const publicAt = publicKey.length - 32;
  const decapsulating = (key, text = cipherText) => same((kem) => kem.decapsulate(text, key));
  const hashOf = (key) => createHash('sha3-256').update(key.subarray(publicAt, -64)).digest();

  test('the hash is checked, and s and z are not', () => {
    for (const at of [publicAt, secretKey.length - 65, secretKey.length - 33]) {
      expect(decapsulating(changed(secretKey, at))).toBe('throws');
      expect(same((kem) => kem.getPublicKey(changed(secretKey, at)))).not.toBe('throws');
    }
    for (const at of [0, secretKey.length - 1]) {
      expect(decapsulating(changed(secretKey, at), changed(cipherText, 0))).not.toBe('throws');
    }
  });

  /** Adds q to each 12-bit coefficient of s and t that has room for it, and hashes the key again. */
  function unreduced(key) {
    const bytes = Buffer.from(key);
    const raised = (x) => (x + 3329 < 4096 ? x + 3329 : x);
    for (let at = 0; at < 2 * publicAt; at += 3) {
      const pair = bytes.readUIntLE(at, 3);
      bytes.writeUIntLE(raised(pair & 0xfff) | (raised(pair >> 12) << 12), at, 3);
    }
    bytes.set(hashOf(bytes), bytes.length - 64);
    return bytes;
  }

  test('coefficients of q or more are refused in a public key, and reduced in a secret one', () => {
    const key = unreduced(secretKey);
    expect(same((kem) => kem.encapsulate(kem.getPublicKey(key), msg))).toBe('throws');
    // No public call encapsulates to such a key, so the core makes the ciphertext that it accepts.
    const k = publicAt / 384;
    const [publicState, privateState] = [
      facts.MLKEM_PUBLIC_STATE_BYTES,
      facts.MLKEM_PRIVATE_STATE_BYTES,
    ].map((size) => new Uint8Array(valueAt(size, k)));
    const parts = [key.subarray(0, publicAt), key.subarray(publicAt, -32), key.subarray(-32)];
    const [text, secret] = [cipherText.slice(), new Uint8Array(32)];
    core('mlkem').mlkemImportExpanded(k, 0, publicState, privateState, ...parts);
    core('mlkem').mlkemEncapsulate(k, text, secret, publicState, msg);
    expect(decapsulating(key, text)).toBe(shown(secret));
  });

  test('a prepared key gives the same, and is bound to its own secret key', () => {
    const members = (kem) => Object.keys(kem.prepare(publicKey)).sort();
    expect(members(ours[name])).toEqual(members(theirs[name]));
    const prepared = (use) => same((kem) => use(kem.prepare(publicKey)));
    prepared((key) => key.publicKey);
    for (const value of [msg, ...Object.values(disguises(msg))]) {
      prepared((key) => key.encapsulate(value));
    }
    for (const text of [cipherText, changed(cipherText, 9), cipherText.subarray(1)]) {
      prepared((key) => key.decapsulate(text, secretKey));
    }
    const stranger = ours[name].keygen().secretKey;
    for (const other of [stranger, changed(secretKey, secretKey.length - 33), undefined]) {
      expect(prepared((key) => key.decapsulate(cipherText, other))).toBe('throws');
    }
    for (const value of [...Object.values(disguises(publicKey)), publicKey.map(() => 0xff)]) {
      same((kem) => kem.prepare(value).encapsulate(msg));
    }
  });

  test('a prepared key is a copy, and throws once it is cleaned', () => {
    same((kem) => {
      const given = publicKey.slice();
      const key = kem.prepare(given);
      given.fill(0);
      return key.decapsulate(cipherText, secretKey);
    });
    for (const use of [
      (key) => key.encapsulate(),
      (key) => key.decapsulate(cipherText, secretKey),
    ]) {
      const afterCleaning = (kem) => {
        const key = kem.prepare(publicKey);
        key.clean();
        key.clean();
        return use(key);
      };
      expect(same(afterCleaning)).toBe('throws');
    }
  });
});
