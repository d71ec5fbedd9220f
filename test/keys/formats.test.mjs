/** What is written, and the consistency checks on what is read. Needs no outside vectors. */
import { mlkem512, mlkem768, xwing } from 'ringkex';
import { exportPrivateKey, exportPublicKey, importPrivateKey, importPublicKey } from 'ringkex/keys';
import { describe, expect, test } from 'vitest';
import { fromHex } from '../../support/data.mjs';
import { KEMS, der, join, pairFor, pem, refuses } from '../lib/keys.mjs';

const OIDS = {
  'ML-KEM-512': '608648016503040401',
  'ML-KEM-768': '608648016503040402',
  'ML-KEM-1024': '608648016503040403',
  'X-Wing': '2b0601040183e62d81c87a',
};
const identifier = (kem, ...more) => der(0x30, der(0x06, fromHex(OIDS[kem.name])), ...more);
const spki = (kem, bytes) => der(0x30, identifier(kem), der(0x03, [0], bytes));
const pkcs8 = (kem, content, version = 0, ...more) =>
  der(0x30, der(0x02, [version]), identifier(kem), der(0x04, content), ...more);
const base64url = (bytes) => Buffer.from(bytes).toString('base64url');

function flipped(bytes, at) {
  const copy = bytes.slice();
  copy[at] ^= 1;
  return copy;
}

test.for(KEMS)('$name keys are written as the standards say, and read back', (kem) => {
  const { publicKey, privateKey } = pairFor(kem);
  const [pub, seed] = [publicKey.toBytes(), privateKey.toBytes()];
  const jwk = {
    kty: 'AKP',
    alg: kem === xwing ? 'MLKEM768-X25519' : kem.name,
    pub: base64url(pub),
  };
  const publicDer = spki(kem, pub);
  const privateDer = pkcs8(kem, kem === xwing ? seed : der(0x80, seed));
  for (const [format, publicFile, privateFile] of [
    ['der', publicDer, privateDer],
    ['pem', pem('PUBLIC KEY', publicDer), pem('PRIVATE KEY', privateDer)],
    ['jwk', jwk, { ...jwk, priv: base64url(seed) }],
  ]) {
    expect(exportPublicKey(publicKey, format)).toStrictEqual(publicFile);
    expect(exportPrivateKey(privateKey, format)).toStrictEqual(privateFile);
    expect(importPublicKey(publicFile).kem).toBe(kem);
    expect(importPublicKey(publicFile, { kem }).toBytes()).toEqual(pub);
    expect(importPrivateKey(privateFile).kem).toBe(kem);
    expect(importPrivateKey(privateFile, { kem }).toBytes()).toEqual(seed);

    const other = { kem: kem === xwing ? mlkem768 : xwing };
    refuses(() => importPublicKey(publicFile, other), 'WRONG_ALGORITHM', kem.name);
    refuses(() => importPrivateKey(privateFile, other), 'WRONG_ALGORITHM', kem.name);
    refuses(() => importPrivateKey(publicFile), 'INVALID_TYPE', /got a public key/);
    refuses(() => importPublicKey(privateFile), 'INVALID_TYPE', /got a private key/);
  }
  expect(privateDer, 'the input is not wiped').toEqual(exportPrivateKey(privateKey, 'der'));
  expect(exportPrivateKey(privateKey, 'der').buffer.byteLength).toBe(privateDer.length);
});

describe('PKCS#8', () => {
  const kem = mlkem512;
  let pub, seed, expanded;
  const both = (first, second) => pkcs8(kem, der(0x30, der(0x04, first), der(0x04, second)));
  test.beforeEach(() => {
    const { publicKey, privateKey } = pairFor(kem);
    [pub, seed] = [publicKey.toBytes(), privateKey.toBytes()];
    expanded = exportPrivateKey(privateKey, 'expanded');
  });

  test('a key without a seed stays expanded, and has no JWK', () => {
    const file = pkcs8(kem, der(0x04, expanded));
    const key = importPrivateKey(file);
    expect(key.publicKey.toBytes()).toEqual(pub);
    expect(exportPrivateKey(key, 'der')).toEqual(file);
    expect(exportPrivateKey(key, 'pem')).toBe(pem('PRIVATE KEY', file));
    expect(exportPrivateKey(key, 'expanded')).toEqual(expanded);
    refuses(() => exportPrivateKey(key, 'jwk'), 'INVALID_PARAMETER', /seed/);
  });

  test('with both forms, every part of the expanded key must match the seed', () => {
    expect(importPrivateKey(both(seed, expanded)).toBytes()).toEqual(seed);
    for (const at of [0, 767, 768, 1567, 1568, 1600, 1631]) {
      refuses(
        () => importPrivateKey(both(seed, flipped(expanded, at))),
        'INVALID_KEY',
        /inconsistent/,
      );
    }
    for (const at of [0, 63]) {
      refuses(
        () => importPrivateKey(both(flipped(seed, at), expanded)),
        'INVALID_KEY',
        /inconsistent/,
      );
    }
  });

  test('an expanded key must pass the hash check and a round trip', () => {
    for (const damaged of [flipped(expanded, 1568), expanded.slice().fill(0, 0, 384)]) {
      refuses(() => importPrivateKey(pkcs8(kem, der(0x04, damaged))), 'INVALID_KEY');
    }
  });

  test('a part of the wrong length is refused', () => {
    refuses(() => importPrivateKey(pkcs8(kem, der(0x80, expanded))), 'INVALID_LENGTH', /seed/);
    refuses(() => importPrivateKey(pkcs8(kem, der(0x04, pub))), 'INVALID_LENGTH', /expanded/);
    refuses(() => importPrivateKey(pkcs8(kem, new Uint8Array(63))), 'INVALID_KEY', /63 bytes/);
    refuses(() => importPrivateKey(pkcs8(xwing, der(0x80, seed.slice(32)))), 'INVALID_LENGTH');
  });

  test('a bare seed is read whatever it starts with', () => {
    for (const start of [
      [0x80, 62],
      [0x04, 62],
      [0x30, 62, 0x04],
      [0x80, 64],
      [0x04, 0x82],
    ]) {
      const tricky = join(start, seed.subarray(start.length));
      for (const content of [tricky, der(0x04, tricky), der(0x80, tricky)]) {
        expect(importPrivateKey(pkcs8(kem, content)).toBytes()).toEqual(tricky);
      }
    }
  });

  test('a bare expanded key is read, even if it starts like a tag', () => {
    const tags = new Set([0x04, 0x30, 0x80]);
    for (let i = 0; tags.size > 0; i++) {
      const bare = exportPrivateKey(pairFor(kem, i).privateKey, 'expanded');
      if (tags.delete(bare[0])) expect(importPrivateKey(pkcs8(kem, bare)).toBytes()).toEqual(bare);
    }
  });

  test("oqs-provider's public key must match", () => {
    const file = (inner, ...rest) => pkcs8(kem, der(0x04, expanded, inner), ...rest);
    expect(importPrivateKey(file(pub)).toBytes()).toEqual(expanded);
    const wrong = flipped(pub, 799);
    for (const bad of [file(wrong), file(pub, 1, der(0x81, [0], wrong))]) {
      refuses(() => importPrivateKey(bad), 'INVALID_KEY', /inconsistent/);
    }
  });

  test('the form option chooses what is written', () => {
    const key = kem.importPrivateKey(seed);
    for (const [form, file] of [
      [undefined, pkcs8(kem, der(0x80, seed))],
      ['seed', pkcs8(kem, der(0x80, seed))],
      ['expanded', pkcs8(kem, der(0x04, expanded))],
      ['both', both(seed, expanded)],
    ]) {
      expect(exportPrivateKey(key, 'der', { form })).toEqual(file);
      expect(exportPrivateKey(key, 'pem', { form })).toBe(pem('PRIVATE KEY', file));
    }
    const [seedless, hybrid] = [kem.importPrivateKey(expanded), pairFor(xwing).privateKey];
    for (const [subject, format, form, message] of [
      [key, 'pem', 'bare', /'bare'/],
      [key, 'jwk', 'seed', /with a form/],
      [key, 'expanded', 'seed', /with a form/],
      [seedless, 'pem', 'seed', /without one/],
      [seedless, 'pem', 'both', /without one/],
      [hybrid, 'pem', 'expanded', /only ML-KEM/],
      [hybrid, 'pem', 'both', /only ML-KEM/],
    ]) {
      refuses(() => exportPrivateKey(subject, format, { form }), 'INVALID_PARAMETER', message);
    }
  });

  test('a passphrase is refused with the name of the right function, and an index is not', () => {
    const write = exportPrivateKey.bind(null, kem.importPrivateKey(seed));
    for (const extra of [
      ['x'],
      [seed],
      [{ passphrase: 'x' }],
      [{ form: 'seed', passphrase: 'x' }],
      [{ form: 'seed' }, 'x'],
      [{}, 'x'],
      [new Map([['form', 'both']])],
    ]) {
      refuses(() => write('pem', ...extra), 'INVALID_TYPE', /exportEncryptedPrivateKey/);
    }
    expect(['pem', 'jwk'].map(write)).toEqual([write('pem'), write('jwk')]);
    new Set(['pem']).forEach(write);
  });

  test('attributes are passed over, and a public key must match', () => {
    const file = (version, ...more) => pkcs8(kem, der(0x80, seed), version, ...more);
    const attributes = der(0xa0, der(0x30, der(0x06, [0x55, 0x1d, 0x0f]), der(0x31)));
    const bits = (bytes) => der(0x81, [0], bytes);
    for (const good of [file(0, attributes), file(1, bits(pub)), file(1, attributes, bits(pub))]) {
      expect(importPrivateKey(good).toBytes()).toEqual(seed);
    }
    refuses(
      () => importPrivateKey(file(1, bits(flipped(pub, 799)))),
      'INVALID_KEY',
      /inconsistent/,
    );
    refuses(() => importPrivateKey(file(0, bits(pub))), 'INVALID_KEY', /version 0/);
    refuses(() => importPrivateKey(file(2)), 'INVALID_KEY', /version/);
    const { publicKey, privateKey } = pairFor(xwing);
    const withPublic = pkcs8(xwing, privateKey.toBytes(), 1, bits(publicKey.toBytes()));
    refuses(() => importPrivateKey(withPublic), 'INVALID_KEY', /X-Wing/);
  });

  test('DER is strict', () => {
    const good = pkcs8(kem, der(0x80, seed));
    for (const [bad, message] of [
      [join(good, [10]), /1 unexpected byte/],
      [good.slice(0, -1), /cut short/],
      [join([0x30, 0x81], good.slice(1)), /shortest/],
      [join([0x30, 0x82, 0], good.slice(1)), /shortest/],
      [join([0x30, 0x80], good.slice(2), [0, 0]), /shortest/],
      [join([0x30, 0x84, 255, 255, 255, 255], good.slice(2)), /cut short/],
      [pkcs8(kem, join(der(0x80, seed), [0])), /after the seed/],
      [der(0x30, der(2, [0]), identifier(kem, der(5)), der(4, der(0x80, seed))), /NULL/],
    ]) {
      refuses(() => importPrivateKey(bad), 'INVALID_KEY', message);
    }
    const oddBits = der(0x30, identifier(kem), der(0x03, [1], pub));
    refuses(() => importPublicKey(oddBits), 'INVALID_KEY', /whole number/);
    refuses(() => importPublicKey(spki(mlkem768, pub)), 'INVALID_LENGTH', /1184.*800/);
    refuses(() => importPublicKey(spki(kem, pub.slice().fill(255, 0, 3))), 'INVALID_KEY');
  });
});

test('a JWK is checked member by member', () => {
  const { privateKey } = pairFor(mlkem768);
  const jwk = exportPrivateKey(privateKey, 'jwk');
  const other = exportPrivateKey(pairFor(mlkem768, 'other').privateKey, 'jwk');
  const expanded = base64url(exportPrivateKey(privateKey, 'expanded'));
  for (const form of [(object) => object, JSON.stringify]) {
    const read = (change) => importPrivateKey(form({ ...jwk, ...change }));
    for (const change of [
      { alg: 'MLKEM768' },
      { alg: 'ML-KEM-768+A192KW' },
      { alg: 'MLKEM768+A192KW' },
      { use: 'enc', kid: 'clé 1', ext: true, key_ops: ['decapsulateBits'] },
      { priv: `${jwk.priv}==` },
    ]) {
      expect(read(change).toBytes()).toEqual(privateKey.toBytes());
    }
    for (const [change, code, message] of [
      [{ pub: other.pub }, 'INVALID_KEY', /inconsistent/],
      [{ pub: undefined }, 'INVALID_KEY', /pub/],
      [{ alg: undefined }, 'INVALID_KEY', /alg/],
      [{ alg: 'ML-DSA-65' }, 'WRONG_ALGORITHM', /ML-DSA-65/],
      [{ alg: 'ML-KEM-512' }, 'INVALID_LENGTH', /800/],
      [{ kty: 'akp' }, 'INVALID_KEY', /kty/],
      [{ use: 'sig' }, 'INVALID_KEY', /use/],
      [{ priv: null }, 'INVALID_KEY', /priv/],
      [{ priv: '' }, 'INVALID_LENGTH', /got 0/],
      [{ priv: expanded }, 'INVALID_LENGTH', /seed/],
      [{ priv: `+${jwk.priv.slice(1)}` }, 'INVALID_KEY', /base64url/],
      [{ priv: `\u0141${jwk.priv.slice(1)}` }, 'INVALID_KEY', /base64url/],
    ]) {
      refuses(() => read(change), code, message);
    }
  }
  const jose = { ...jwk, alg: 'ML-KEM-768+A192KW' };
  expect(importPrivateKey(jose, { kem: mlkem768 }).toBytes()).toEqual(privateKey.toBytes());
  refuses(() => importPrivateKey(jose, { kem: xwing }), 'WRONG_ALGORITHM');
  const twice = JSON.stringify(jwk).replace('{', `{"priv":"${other.priv}",`);
  refuses(() => importPrivateKey(twice), 'INVALID_KEY', /more than one/);
});

test('wrong arguments', () => {
  const pair = pairFor(xwing);
  const file = exportPrivateKey(pair.privateKey, 'pem');
  refuses(() => exportPublicKey(pair.privateKey, 'pem'), 'INVALID_TYPE');
  refuses(() => exportPrivateKey(pair.publicKey, 'pem'), 'INVALID_TYPE');
  refuses(() => exportPublicKey(pair.publicKey), 'INVALID_PARAMETER', /'pem'.*undefined/);
  refuses(() => exportPublicKey(pair.publicKey, 'expanded'), 'INVALID_PARAMETER');
  refuses(() => exportPrivateKey(pair.privateKey, 'pkcs8'), 'INVALID_PARAMETER', /'pkcs8'/);
  refuses(() => exportPrivateKey(pair.privateKey, 'expanded'), 'INVALID_PARAMETER', /only ML-KEM/);
  refuses(() => importPrivateKey(file, xwing), 'INVALID_TYPE', /\{ kem \}/);
  refuses(() => importPrivateKey(file, 'pem'), 'INVALID_TYPE', /\{ kem \}/);
  refuses(() => importPrivateKey(file, { kem: 'X-Wing' }), 'INVALID_TYPE');
  refuses(() => importPrivateKey(file, { passphrase: 'x' }), 'INVALID_PARAMETER', /passphrase/);
  pair.privateKey.destroy();
  refuses(() => exportPrivateKey(pair.privateKey, 'pem'), 'DESTROYED');
});
