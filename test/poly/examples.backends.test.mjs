/** The programs of examples/rings, against noble's keys and BigInt arithmetic. */
import { createHash } from 'node:crypto';
import { falcon512 } from '@noble/post-quantum/falcon.js';
import { ml_dsa44 } from '@noble/post-quantum/ml-dsa.js';
import { backend } from 'ringkex';
import { describe, expect, test } from 'vitest';
import { publicKeyOf } from '../../examples/rings/falcon.mjs';
import * as extension from '../../examples/rings/low-degree-extension.mjs';
import { approximateCommitment, expandMatrix } from '../../examples/rings/ml-dsa.mjs';
import * as lwe from '../../examples/rings/ring-lwe.mjs';
import * as tfhe from '../../examples/rings/tfhe.mjs';
import { trinomialProduct } from '../../examples/rings/trinomial.mjs';
import {
  big,
  evaluate,
  firstDifference,
  generator,
  mod,
  power,
  product,
  schoolbook,
} from '../../support/poly/oracle.mjs';

const random = generator('examples');
const shake256 = (outputLength, ...parts) =>
  createHash('shake256', { outputLength }).update(Buffer.concat(parts)).digest();

/** `count` polynomials of n numbers of `bits` bits each, packed from each byte's low or high end. */
function unpack(bytes, { count, n, bits, highFirst = false }) {
  const bitAt = (i) => (bytes[i >> 3] >> (highFirst ? 7 - (i % 8) : i % 8)) & 1;
  const numberAt = (index) => {
    let value = 0;
    for (let i = 0; i < bits; i++)
      value |= bitAt(index * bits + i) << (highFirst ? bits - 1 - i : i);
    return value;
  };
  return Array.from({ length: count }, (_, p) =>
    Int32Array.from({ length: n }, (_, i) => numberAt(p * n + i)),
  );
}

test('BFV decrypts what each operation should give', async (context) => {
  if (backend() === 'js') context.skip('it takes seconds, in operations that are tested alone');
  const bfv = await import('../../examples/rings/bfv.mjs');
  const { n, t, places } = bfv;
  const { secretKey, publicKey, rotationKey } = bfv.generateKeys();
  const expectSlots = (ciphertext, slots) =>
    expect(firstDifference(bfv.decode(bfv.decrypt(secretKey, ciphertext)), slots)).toBe(-1);
  const [x, y] = [1, 2].map(() => random(Uint32Array, n).map((value) => value % t));
  const products = x.map((value, j) => (value * y[j]) % t);
  const moved = new Uint32Array(n);
  places.forEach(
    (place, j) => (moved[place] = products[places[j - (j % (n / 2)) + ((j + 1) % (n / 2))]]),
  );

  const fresh = bfv.encrypt(publicKey, bfv.encode(x));
  expectSlots(fresh, x);
  expect(
    firstDifference(
      bfv.decrypt(bfv.generateKeys().secretKey, fresh).subarray(0, 8),
      bfv.encode(x).subarray(0, 8),
    ),
  ).not.toBe(-1);
  const multiplied = bfv.multiplyPlain(fresh, bfv.encode(y));
  expectSlots(multiplied, products);
  const rotated = bfv.rotate(rotationKey, multiplied);
  expectSlots(rotated, moved);
  const smaller = bfv.switchModulus(rotated);
  expect(smaller.parts.map(({ length }) => length)).toEqual([2 * n, 2 * n]);
  expectSlots(smaller, moved);
  expectSlots(bfv.switchModulus(smaller), moved);
});

test('Ring-LWE decrypts with the right key alone, and follows from its seeds', () => {
  const [publicSeed, secretSeed, seed, other] = [1, 2, 3, 4].map(() =>
    random(Uint8Array, lwe.SEED_BYTES),
  );
  const message = random(Uint8Array, lwe.MESSAGE_BYTES);
  const { publicKey, secretKey } = lwe.generateKeys(publicSeed, secretSeed);
  const ciphertext = lwe.encrypt(publicKey, message, seed);
  expect([publicKey.b, ciphertext.u, ciphertext.v].map(({ length }) => length)).toEqual([
    1792, 1792, 512,
  ]);
  expect(lwe.decrypt(secretKey, ciphertext)).toEqual(message);
  expect(lwe.decrypt(lwe.generateKeys(publicSeed, other).secretKey, ciphertext)).not.toEqual(
    message,
  );
  expect(lwe.encrypt(publicKey, message, seed)).toEqual(ciphertext);
  expect(lwe.encrypt(publicKey, message, other)).not.toEqual(ciphertext);
});

test("TFHE's external product multiplies, and rotates on a hidden bit", () => {
  const plain = { n: tfhe.n, q: tfhe.t, modulo: 'x^n+1' };
  const [s, message] = [tfhe.generateKey(), random(Uint8Array, tfhe.n)];
  const ciphertext = tfhe.encrypt(s, message);
  const expectTimes = (result, factor) =>
    expect(firstDifference(tfhe.decrypt(s, result), product(message, factor, plain))).toBe(-1);
  const factor = Int8Array.of(1, 0, -2, 1);
  expectTimes(tfhe.externalProduct(tfhe.encryptGadget(s, factor), ciphertext), factor);
  const [no, yes] = [0, 1].map((bit) => tfhe.encryptGadget(s, Int8Array.of(bit)));
  expectTimes(tfhe.rotateIf(no, tfhe.rotateIf(yes, ciphertext, 3), 500), [0, 0, 0, 1]);
  expect(tfhe.decrypt(tfhe.generateKey(), ciphertext)).not.toEqual(tfhe.decrypt(s, ciphertext));
});

describe("ML-DSA-44, with noble's keys", () => {
  const [n, q] = [256, 8380417];
  const { publicKey, secretKey } = ml_dsa44.keygen(random(Uint8Array, 32));
  const vectorAt = (bytes, at, bits) => unpack(bytes.subarray(at), { count: 4, n, bits });
  /** A signed vector is stored as its distance below `most`. */
  const signedAt = (bytes, at, bits, most) =>
    vectorAt(bytes, at, bits).map((a) => a.map((value) => most - value));
  const t1 = vectorAt(publicKey, 32, 10);
  const matrix = () => expandMatrix(publicKey.subarray(0, 32), 4, 4);

  test('A*s1 - t1*2^13 is t0 - s2', () => {
    const [s1, s2] = [128, 512].map((at) => signedAt(secretKey, at, 3, 2));
    const t0 = signedAt(secretKey, 896, 13, 2 ** 12);
    expect(approximateCommitment(matrix(), s1, [1], t1).map(big)).toEqual(
      t0.map((a, i) => big(a).map((value, j) => mod(value - BigInt(s2[i][j]), q))),
    );
  });

  /** SampleInBall, for 39 signs. */
  function challengeOf(seed) {
    const [stream, c] = [shake256(200, seed), new Int8Array(n)];
    for (let sign = 0, next = 8; sign < 39; sign++) {
      const i = n - 39 + sign;
      while (stream[next] > i) next++;
      c[i] = c[stream[next]];
      c[stream[next++]] = 1 - 2 * ((stream[sign >> 3] >> (sign % 8)) & 1);
    }
    return c;
  }

  /** UseHint, with 44 high parts. */
  function highPart(value, hinted) {
    const step = (q - 1) / 44;
    const high = Math.ceil(value / step - 0.5);
    return (high + 44 + (hinted ? (value > high * step ? 1 : -1) : 0)) % 44;
  }

  test("A*z - c*t1*2^13 hashes to a signature's challenge", () => {
    const message = random(Uint8Array, 20);
    const signature = ml_dsa44.sign(message, secretKey, { extraEntropy: false });
    const [seed, hints] = [signature.subarray(0, 32), signature.subarray(-84)];
    const z = signedAt(signature, 32, 18, 2 ** 17);
    const highs = approximateCommitment(matrix(), z, challengeOf(seed), t1).flatMap((w, i) => {
      const hinted = hints.subarray(i ? hints[79 + i] : 0, hints[80 + i]);
      return Array.from(w, (value, j) => highPart(value, hinted.includes(j)));
    });
    const packed = Buffer.alloc((6 * highs.length) / 8);
    for (let i = 0; i < highs.length; i += 4)
      packed.writeUIntLE(
        highs.slice(i, i + 4).reduceRight((all, high) => 64 * all + high),
        (3 * i) / 4,
        3,
      );
    const mu = shake256(64, shake256(64, publicKey), Uint8Array.of(0, 0), message);
    expect(shake256(32, mu, packed)).toEqual(Buffer.from(seed));
  });
});

test("Falcon's g/f is noble's public key", () => {
  const { publicKey, secretKey } = falcon512.keygen(random(Uint8Array, 48));
  const read = (key, count, bits) =>
    unpack(key.subarray(1), { count, n: 512, bits, highFirst: true });
  const [f, g] = read(secretKey, 2, 6).map((a) =>
    Int8Array.from(a, (value) => (value << 26) >> 26),
  );
  expect(big(publicKeyOf(f, g))).toEqual(big(read(publicKey, 1, 14)[0]));
  expect(publicKeyOf(new Int8Array(512), g)).toBeUndefined();
});

test.for([
  [1, 2],
  [8, 1],
  [64, 4],
])('a low-degree extension of %i values, %i times over, is the same polynomial', ([n, blowup]) => {
  const { root, extend } = extension.createExtension(n, blowup);
  const [q, a] = [BigInt(extension.q), random(Uint32Array, n)];
  const valuesAt = (length, shift, step) =>
    Uint32Array.from({ length }, (_, j) =>
      Number(evaluate(a, BigInt(shift) * power(BigInt(root), BigInt(step * j), q), q)),
    );
  expect(extend(valuesAt(n, 1, blowup))).toEqual(valuesAt(n * blowup, extension.SHIFT, 1));
});

test.for([
  [2, 2],
  [7, 3],
  [191, 191],
])('folding multiplies modulo x^%i - x - 1, with %i coefficients', ([n, length]) => {
  const [a, b] = [n, length].map((count) => random(Int32Array, count));
  const rest = schoolbook(a, b);
  while (rest.length > n) {
    const top = rest.pop();
    rest[rest.length - n] += top;
    rest[rest.length - n + 1] += top;
  }
  expect(big(trinomialProduct(n, 4591)(a, b))).toEqual(rest.map((value) => mod(value, 4591)));
});
