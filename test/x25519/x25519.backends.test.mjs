/**
 * X25519 in the shipped modules, through X-Wing. Encapsulation takes any scalar and any point: its
 * ciphertext ends in the scalar's public value, and its secret is a hash of the shared one.
 */
import { createHash } from 'node:crypto';
import sodium from 'libsodium-wrappers';
import { backend, mlkem768, xwing } from 'ringkex';
import { encapsulateWith, generateKeyPairWith } from 'ringkex/testing';
import { expect, test } from 'vitest';
import { fromHex, seeded, toHex } from '../../support/data.mjs';
import { vectors } from '../../support/needs.mjs';
import { BASE_POINT, P, toBytes, x25519 } from './oracle.mjs';

function prober() {
  const m = new Uint8Array(32);
  const key = generateKeyPairWith(mlkem768, new Uint8Array(64)).publicKey.toBytes();
  const mlkemSecret = encapsulateWith(mlkem768, key, m).sharedSecret;
  /** Expects X25519(scalar, point) to be `shared`, and returns X25519(scalar, 9) in hex. */
  return (scalar, point, shared) => {
    const result = encapsulateWith(xwing, Buffer.concat([key, point]), Buffer.concat([m, scalar]));
    const ephemeral = result.ciphertext.subarray(-32);
    const hashed = Buffer.concat([mlkemSecret, shared, ephemeral, point, fromHex('5c2e2f2f5e5c')]);
    expect(toHex(result.sharedSecret)).toBe(createHash('sha3-256').update(hashed).digest('hex'));
    return toHex(ephemeral);
  };
}

function expectExchange(...hex) {
  const [a, publicA, b, publicB, shared] = hex.map(fromHex);
  const expectShared = prober();
  expect(expectShared(a, publicB, shared)).toBe(toHex(publicA));
  expect(expectShared(b, publicA, shared)).toBe(toHex(publicB));
}

test('passes the single values of RFC 7748', (context) => {
  const { scalarMult, diffieHellman: dh } = vectors(context, 'x25519/rfc7748.json');
  expect(scalarMult).toHaveLength(2);
  for (const { scalar, u, output } of scalarMult) prober()(...[scalar, u, output].map(fromHex));
  expectExchange(dh.alicePrivate, dh.alicePublic, dh.bobPrivate, dh.bobPublic, dh.shared);
});

// X-Wing never reveals the raw value, so libsodium supplies each link and ours must equal it.
test('passes the iterations of RFC 7748, up to 1,000', async (context) => {
  await sodium.ready;
  const { start, results } = vectors(context, 'x25519/rfc7748.json').iterated;
  const expectShared = prober();
  const chain = [fromHex(start), fromHex(start)];
  for (let i = 0; i < 1000; i++) {
    const [u, k] = chain.slice(-2);
    chain.push(sodium.crypto_scalarmult(k, u));
    expectShared(k, u, chain.at(-1));
  }
  for (const { iterations, k } of results.slice(0, 2)) expect(toHex(chain[iterations + 1])).toBe(k);
});

test('passes the NIST vectors', (context) => {
  const cases = vectors(context, 'x25519/acvp-shared-secret.json').testGroups[0].tests;
  expect(cases).toHaveLength(25);
  for (const { privateIut, publicIut, privateServer, publicServer, z } of cases) {
    expectExchange(privateIut, publicIut, privateServer, publicServer, z);
  }
});

test('equals BigInt for extreme scalars, and points that are unreduced or on the twist', () => {
  const random = seeded('x25519 edges');
  const scalars = [0, 0x55, 0xaa, 0xff].map((byte) => new Uint8Array(32).fill(byte));
  const points = [
    2n,
    9n,
    P - 2n,
    P + 2n,
    P + 9n,
    2n ** 255n - 1n,
    2n ** 255n + 9n,
    2n ** 256n - 1n,
  ];
  const expectShared = prober();
  for (const scalar of [...scalars, random.bytes(32)]) {
    const ephemeral = toHex(x25519(scalar, BASE_POINT));
    for (const point of [...points.map(toBytes), random.bytes(32)]) {
      expect(expectShared(scalar, point, x25519(scalar, point))).toBe(ephemeral);
    }
  }
});

test('equals BigInt for seeded scalars and points', () => {
  const random = seeded('x25519');
  const expectShared = prober();
  for (let i = 0; i < (backend() === 'js' ? 30 : 100); i++) {
    const [scalar, point] = [random.bytes(32), random.bytes(32)];
    expect(expectShared(scalar, point, x25519(scalar, point))).toBe(
      toHex(x25519(scalar, BASE_POINT)),
    );
  }
});
