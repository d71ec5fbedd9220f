/** Code that is given a public key or a Kem cannot change what a private key does. */
import { mlkem512, mlkem768, mlkem768p256, mlkem1024, mlkem1024p384, xwing } from 'ringkex';
import { newhope, nttru } from 'ringkex/research';
import { expect, test, vi } from 'vitest';

const KEMS = [mlkem512, mlkem768, mlkem1024, xwing, mlkem768p256, mlkem1024p384, newhope, nttru];

/** The request that another copy of the package makes, as released in 0.2.0. */
const internalsOf = (kind, value) => value[Symbol.for('ringkex.lend')](kind, 'ringkex terms 1');

test.for(KEMS)('all that a $name public key leads to is frozen', (kem) => {
  const { publicKey, privateKey } = kem.generateKeyPair();
  const { scheme } = internalsOf('public', publicKey);
  expect(internalsOf('kem', kem)).toBe(scheme);
  const shared = { publicKey, kem, scheme, sizes: scheme.sizes };
  // Anyone can make a private key of their own, and so reach the class of all private keys.
  for (const key of [publicKey, privateKey]) {
    shared[`${key.type} prototype`] = Object.getPrototypeOf(key);
    shared[`${key.type} class`] = key.constructor;
  }
  expect(Object.keys(shared).filter((name) => !Object.isFrozen(shared[name]))).toEqual([]);
  expect(internalsOf('private', publicKey)).toBeUndefined();
});

test.for(KEMS)('a $name public key hands out a copy of its state', (kem) => {
  const { publicKey, privateKey } = kem.generateKeyPair();
  const bytes = publicKey.toBytes();
  const { ciphertext, sharedSecret } = kem.encapsulate(publicKey);
  const parts = internalsOf('public', publicKey);
  new Uint8Array(parts.state.buffer).fill(0);
  parts.scheme = parts.state = undefined;
  expect(kem.decapsulate(privateKey, ciphertext)).toEqual(sharedSecret);
  expect(publicKey.toBytes()).toEqual(bytes);
});

test("another copy's public key is asked once, so that X-Wing's table is kept", () => {
  const { publicKey } = xwing.generateKeyPair();
  const asked = vi.fn((kind) => internalsOf(kind, publicKey));
  const foreign = { [Symbol.for('ringkex.lend')]: asked };
  for (let i = 0; i < 3; i++) xwing.encapsulate(foreign);
  expect(asked).toHaveBeenCalledOnce();
});
