/** Encapsulation to a reused X-Wing key against a BigInt ladder, before and after it has a table. */
import { createHash } from 'node:crypto';
import { mlkem768, xwing } from 'ringkex';
import { encapsulateWith, generateKeyPairWith } from 'ringkex/testing';
import { expect, test } from 'vitest';
import table from '../../core-c/ops/xwing.mjs';
import { fromHex, seeded, toHex } from '../../support/data.mjs';
import { core } from '../../support/library.mjs';
import { BASE_POINT, LOW_ORDER_POINTS, P, toBytes, torsionOf, x25519 } from './oracle.mjs';

const { facts } = table;
const statusName = (status) => facts.xwingStatus.names[status];

const m = new Uint8Array(32);
const mlkemKey = generateKeyPairWith(mlkem768, new Uint8Array(64)).publicKey.toBytes();
const mlkemSecret = encapsulateWith(mlkem768, mlkemKey, m).sharedSecret;

const SCALARS = [
  ...[0, 0x55, 0xff].map((byte) => new Uint8Array(32).fill(byte)),
  ...[1, 2, 3, 4, 5].map((i) => seeded(`table scalar ${i}`).bytes(32)),
].map((scalar) => ({ scalar, ephemeral: x25519(scalar, BASE_POINT) }));

/** The core's own status for a point's table, and for an encapsulation with it. */
function rawStatuses(point) {
  const state = new Uint8Array(facts.XWING_PUBLIC_STATE_BYTES);
  state.set(point, facts.XWING_PK_X_AT);
  const [multiples, ciphertext, secret] = ['TABLE', 'CIPHERTEXT', 'SECRET'].map(
    (name) => new Uint8Array(facts[`XWING_${name}_BYTES`]),
  );
  const built = core('xwing').xwingTabulate(multiples, state);
  if (built) return [statusName(built)];
  const used = core('xwing').xwingEncapsulate(1, ciphertext, secret, state, multiples, undefined);
  return [built, used].map(statusName);
}

/** Each scalar is used once among the key's first eight uses, and once after them. */
function expectLadder(point) {
  expect(rawStatuses(point)).toEqual(torsionOf(point) ? ['OK', 'OK'] : ['ON_TWIST']);
  const key = xwing.importPublicKey(Buffer.concat([mlkemKey, point]));
  const expected = SCALARS.map(({ scalar, ephemeral }) => {
    const parts = [mlkemSecret, x25519(scalar, point), ephemeral, point, fromHex('5c2e2f2f5e5c')];
    return createHash('sha3-256').update(Buffer.concat(parts)).digest('hex');
  });
  for (const round of ['before', 'after']) {
    const secrets = SCALARS.map(({ scalar }) =>
      toHex(encapsulateWith(xwing, key, Buffer.concat([m, scalar])).sharedSecret),
    );
    expect(secrets, `${toHex(point)}, ${round}`).toEqual(expected);
  }
  expect(toHex(key.toBytes().subarray(-32))).toBe(toHex(point));
}

test.for([
  ['of prime order', 1],
  ['with a torsion part of order 2', 2],
  ['with a torsion part of order 4', 4],
  ['with a torsion part of order 8', 8],
  ['on the twist', undefined],
])('points %s', ([label, torsion]) => {
  const random = seeded(label);
  for (let found = 0; found < 3;) {
    const point = random.bytes(32);
    if (torsionOf(point) !== torsion) continue;
    expectLadder(point);
    found++;
  }
});

test('points that are unreduced, or have the top bit set', () => {
  const top = 2n ** 255n;
  const points = [
    9n,
    P - 2n,
    P + 2n,
    P + 4n,
    P + 9n,
    top - 1n,
    top + 9n,
    top + P + 9n,
    2n * top - 1n,
  ];
  for (const u of points) expectLadder(toBytes(u));
});

// Importing refuses these, so only the core can be asked.
test('a point of low order, as u = 0, 1 and -1 are, is refused with a table too', () => {
  for (const point of LOW_ORDER_POINTS) {
    expect(rawStatuses(point), toHex(point)).toEqual(['OK', 'LOW_ORDER']);
  }
});
