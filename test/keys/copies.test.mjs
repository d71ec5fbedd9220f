/** Two copies of the package in one program, as Next.js and CDNs make them. */
import { inspect } from 'node:util';
import { runInThisContext } from 'node:vm';
import * as main from 'ringkex';
import * as hpke from 'ringkex/hpke';
import * as keys from 'ringkex/keys';
import * as poly from 'ringkex/poly';
import * as research from 'ringkex/research';
import * as testing from 'ringkex/testing';
import { describe, expect, test } from 'vitest';
import { root } from '../../tools/lib/project.mjs';
import { bundle } from '../../support/bundle.mjs';
import { seeded, thrown } from '../../support/data.mjs';
import { pairFor, refuses } from '../lib/keys.mjs';

async function bundled(entries) {
  const contents = entries.map((entry) => `export * from 'ringkex${entry}';`).join('');
  return (await bundle(contents, root, { globalName: 'copy' })).text;
}
const load = (code) => runInThisContext(`(() => { ${code}; return copy; })()`);

const KEY_ENTRIES = ['', '/hpke', '/keys', '/testing'];
const code = await bundled([...KEY_ENTRIES, '/poly', '/research']);
const withFallback = await bundled([...KEY_ENTRIES, '/fallback', '/fallback/nist']);
const globals = Reflect.ownKeys(globalThis);
const ours = { ...main, ...hpke, ...keys, ...poly, ...research, ...testing };
const [onWasm, onJs] = [code, withFallback].map(load);
const added = Reflect.ownKeys(globalThis).filter((name) => !globals.includes(name));
await onJs.init({ backend: 'js' });

const NAMES = Object.keys(main).filter((name) => main[name].encapsulate);
const MESSAGE = Uint8Array.of(1, 2, 3);

test('the copies are apart, on different backends, and add no global', () => {
  expect([onWasm.backend(), onJs.backend()]).toEqual(['wasm', 'js']);
  expect(onWasm.RingkexError).not.toBe(main.RingkexError);
  expect(added).toEqual([]);
});

describe.for([
  ['Node', 'WASM', ours, onWasm],
  ['WASM', 'Node', onWasm, ours],
  ['Node', 'JavaScript', ours, onJs],
])('made on %s and used on %s', ([, , maker, user]) => {
  test.for(NAMES)('%s keys work, until they are destroyed', async (name) => {
    const kem = user[name];
    const { publicKey, privateKey } = maker[name].generateKeyPair();
    const local = kem.importPrivateKey(privateKey.toBytes());
    for (const [to, by] of [
      [publicKey, local],
      [local.publicKey, privateKey],
    ]) {
      const { ciphertext, sharedSecret } = kem.encapsulate(to);
      expect(kem.decapsulate(by, ciphertext)).toEqual(sharedSecret);
      expect(await user.open(by, await user.seal(to, MESSAGE))).toEqual(MESSAGE);
      expect(to.equals(by.publicKey)).toBe(true);
    }
    expect(user.exportPrivateKey(privateKey, 'jwk')).toEqual(user.exportPrivateKey(local, 'jwk'));

    const { ciphertext } = kem.encapsulate(publicKey);
    privateKey.destroy();
    refuses(() => kem.decapsulate(privateKey, ciphertext), 'DESTROYED');
    refuses(() => maker[name].decapsulate(privateKey, ciphertext), 'DESTROYED');
    refuses(() => user.exportPrivateKey(privateKey, 'jwk'), 'DESTROYED');
  });

  test('a Kem works as an argument', () => {
    const [kem, seed] = [maker.xwing, seeded('copies').bytes(32)];
    const derived = user.deriveKeyPair(kem, seed).publicKey;
    expect(derived.equals(user.deriveKeyPair(user.xwing, seed).publicKey)).toBe(true);
    const file = user.exportPublicKey(derived, 'pem');
    expect(user.importPublicKey(file, { kem }).kem).toBe(kem);
    refuses(() => user.importPublicKey(file, { kem: maker.mlkem768 }), 'WRONG_ALGORITHM');
    const { publicKey, privateKey } = user.generateKeyPairWith(kem, seed);
    const sent = user.encapsulateWith(kem, publicKey, new Uint8Array(64).fill(7));
    expect(user.xwing.decapsulate(privateKey, sent.ciphertext)).toEqual(sent.sharedSecret);
  });

  test('errors are instances of both classes', () => {
    const error = thrown(() => maker.xwing.importPublicKey(MESSAGE));
    expect(error instanceof user.RingkexError).toBe(true);
    for (const other of [new Error('x'), { ...error }, null, 'RingkexError']) {
      expect(other instanceof user.RingkexError).toBe(false);
    }
    class Special extends user.RingkexError {}
    expect(error instanceof Special).toBe(false);
    expect(new Special('DESTROYED', 'x') instanceof Special).toBe(true);
  });

  test('the wrong key, and forgeries, are refused', () => {
    const { publicKey, privateKey } = maker.mlkem512.generateKeyPair();
    refuses(() => user.xwing.encapsulate(publicKey), 'WRONG_ALGORITHM');
    refuses(() => user.mlkem512.encapsulate(privateKey), 'INVALID_TYPE', /pass its publicKey/);
    for (const forge of [(x) => ({ ...x }), Object.create, (x) => new Proxy(x, {})]) {
      refuses(() => user.mlkem512.encapsulate(forge(publicKey)), 'INVALID_TYPE');
      refuses(() => user.exportPrivateKey(forge(privateKey), 'der'), 'INVALID_TYPE');
      refuses(() => user.generateKeyPairWith(forge(maker.xwing), MESSAGE), 'INVALID_TYPE');
    }
  });

  test('a key that has crossed shows no secret', () => {
    const show = ({ privateKey }) => {
      user.exportPrivateKey(privateKey, 'der');
      return [
        inspect(privateKey, { showHidden: true, depth: 9, getters: true }),
        JSON.stringify(privateKey),
        thrown(() => structuredClone(privateKey)).message,
      ];
    };
    expect(show(maker.xwing.generateKeyPair())).toEqual(show(maker.xwing.generateKeyPair()));
  });
});

test('a key that works once is used up in both copies', () => {
  const { publicKey, privateKey } = research.newhope.generateKeyPair();
  const { ciphertext, sharedSecret } = onWasm.newhope.encapsulate(publicKey);
  expect(onWasm.newhope.decapsulate(privateKey, ciphertext)).toEqual(sharedSecret);
  refuses(() => research.newhope.decapsulate(privateKey, ciphertext), 'DESTROYED');
});

test("another copy's prepared polynomial is named as such", () => {
  const options = { n: 4, q: 17, modulo: 'x^n+1' };
  const prepared = onWasm.createRing(options).prepare([1, 2]);
  refuses(() => poly.createRing(options).multiply(prepared, [1]), 'INVALID_TYPE', /another copy/);
});

test('a copy that is too different is named as the cause', () => {
  const otherVersion = code.replace(/ringkex terms \d+/, 'another version');
  const otherSymbol = code.replace('ringkex.lend', 'unknown');
  for (const { xwing } of [otherVersion, otherSymbol].map(load)) {
    const { publicKey, privateKey } = xwing.generateKeyPair();
    for (const use of [
      () => main.xwing.encapsulate(publicKey),
      () => keys.exportPrivateKey(privateKey, 'pem'),
      () => hpke.deriveKeyPair(xwing, new Uint8Array(32)),
    ]) {
      refuses(use, 'INVALID_TYPE', /another copy of ringkex, too different/);
    }
  }
});

test('a key that went through JSON says so, and cloning one says what to send', () => {
  const { publicKey, privateKey } = pairFor(main.xwing);
  const advice = /JSON.*holds no key.*toBytes\(\)/;
  for (const key of [publicKey, privateKey]) {
    const text = JSON.stringify(key);
    const { importPublicKey, importPrivateKey, encapsulate } = main.xwing;
    for (const use of [importPublicKey, importPrivateKey, encapsulate, keys.importPublicKey]) {
      refuses(() => use(JSON.parse(text)), 'INVALID_TYPE', advice);
    }
    refuses(() => keys.importPublicKey(text), 'INVALID_KEY', advice);
    expect(() => structuredClone(key)).toThrow(/send key\.toBytes\(\)/);
  }
});

test('equals compares the algorithm and every byte', () => {
  const { publicKey, privateKey } = pairFor(main.mlkem512);
  const bytes = publicKey.toBytes();
  expect(publicKey.equals(main.mlkem512.importPublicKey(bytes))).toBe(true);
  bytes[bytes.length - 1] ^= 1;
  expect(publicKey.equals(main.mlkem512.importPublicKey(bytes))).toBe(false);
  expect(publicKey.equals(pairFor(main.mlkem768).publicKey)).toBe(false);
  for (const other of [privateKey, bytes, undefined]) {
    refuses(() => publicKey.equals(other), 'INVALID_TYPE');
  }
});
