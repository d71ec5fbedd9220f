import { newhope } from 'ringkex/research';
import { encapsulateWith, generateKeyPairWith } from 'ringkex/testing';
import { describe, expect, test } from 'vitest';
import { fromHex, seeded, thrown, toHex } from '../../support/data.mjs';
import { core } from '../../support/library.mjs';
import { vectors } from '../../support/needs.mjs';
import { concat, mod, toFields } from './model.mjs';
import * as model from './newhope-model.mjs';

const coinsOf = (c) => fromHex(c.seed_coins + c.alice_noise_seed);

function checkAlice(c) {
  const { publicKey, privateKey } = generateKeyPairWith(newhope, coinsOf(c));
  expect(toHex(publicKey.toBytes())).toBe(c.message_a);
  expect(toHex(newhope.decapsulate(privateKey, fromHex(c.message_b)))).toBe(c.shared_key);
}

function checkBob(c) {
  const sent = encapsulateWith(newhope, fromHex(c.message_a), fromHex(c.bob_noise_seed));
  expect(toHex(sent.ciphertext), c.note).toBe(c.message_b);
  expect(toHex(sent.sharedSecret), c.note).toBe(c.shared_key);
}

/** The core keeps three times the vectors' secret key, in 16-bit words. */
const stateOf = (c) => toFields(fromHex(c.secret_key), 14).map((s) => (3 * s) % model.Q);

describe('public vectors', () => {
  test("the authors' exchanges", (context) => {
    const { cases } = vectors(context, 'newhope/kat.json');
    expect(cases).toHaveLength(16);
    for (const c of cases) {
      checkAlice(c);
      checkBob(c);
      const state = new Int16Array(1024);
      core('research').newhopeGenerate(
        new Uint8Array(1824),
        new Uint8Array(state.buffer),
        coinsOf(c),
      );
      expect([...state].map((s) => mod(s, model.Q))).toEqual(stateOf(c));
    }
  });

  test('unusual messages', (context) => {
    const edge = vectors(context, 'newhope/edge.json');
    expect([edge.shared_b.length, edge.shared_a.length]).toEqual([4, 5]);
    edge.shared_b.forEach(checkBob);
    for (const c of edge.shared_a) {
      const secret = new Uint8Array(32);
      const state = new Uint8Array(Int16Array.from(stateOf(c)).buffer);
      core('research').newhopeDecapsulate(secret, state, fromHex(c.message_b));
      expect(toHex(secret), c.note).toBe(c.shared_key);
    }
  });

  test('recorded exchanges with Bouncy Castle', (context) => {
    const recorded = vectors(context, 'newhope/bouncycastle.json');
    expect(recorded.bc_is_alice.length * recorded.bc_is_bob.length).toBeGreaterThan(0);
    recorded.bc_is_alice.forEach(checkBob);
    recorded.bc_is_bob.forEach(checkAlice);
  });
});

describe('against the model', () => {
  const random = seeded('newhope model');
  const messages = {
    honest: (honest) => honest,
    random: (honest) => random.bytes(honest.length),
    'all-ones': (honest) => honest.map(() => 0xff),
  };

  test.for(Object.keys(messages))('both parties, given %s messages', (kind) => {
    for (let round = 0; round < 2; round++) {
      const [coins, noiseSeed] = [random.bytes(64), random.bytes(32)];
      const alice = model.generate(coins);
      const { publicKey, privateKey } = generateKeyPairWith(newhope, coins);
      expect(publicKey.toBytes()).toEqual(alice.publicKey);
      const messageA = messages[kind](alice.publicKey);
      const sent = encapsulateWith(newhope, messageA, noiseSeed);
      expect(sent).toEqual(model.encapsulate(messageA, noiseSeed));
      const messageB = messages[kind](sent.ciphertext);
      expect(newhope.decapsulate(privateKey, messageB)).toEqual(alice.decapsulate(messageB));
    }
  });

  test.for([13, 14])('a seed that needs %i blocks of SHAKE128', (blocks) => {
    let seed;
    do seed = random.bytes(32);
    while (model.uniform(seed).blocks !== blocks);
    const [message, noiseSeed] = [concat(random.bytes(1792), seed), random.bytes(32)];
    expect(encapsulateWith(newhope, message, noiseSeed)).toEqual(
      model.encapsulate(message, noiseSeed),
    );
  });
});

describe('a private key', () => {
  test('works once', () => {
    const { publicKey, privateKey } = newhope.generateKeyPair();
    const { ciphertext, sharedSecret } = newhope.encapsulate(publicKey);
    expect(newhope.decapsulate(privateKey, ciphertext)).toEqual(sharedSecret);
    expect(thrown(() => newhope.decapsulate(privateKey, ciphertext)).code).toBe('DESTROYED');
    expect(publicKey.toBytes()).toHaveLength(1824);
  });

  test('is not spent by a call that is refused', () => {
    const { publicKey, privateKey } = newhope.generateKeyPair();
    const { ciphertext, sharedSecret } = newhope.encapsulate(publicKey);
    expect(thrown(() => newhope.decapsulate(privateKey, publicKey.toBytes())).code).toBe(
      'INVALID_LENGTH',
    );
    expect(thrown(() => newhope.decapsulate(privateKey, toHex(ciphertext))).code).toBe(
      'INVALID_TYPE',
    );
    expect(newhope.decapsulate(privateKey, ciphertext)).toEqual(sharedSecret);
  });

  test('has no byte form', () => {
    const { privateKey } = newhope.generateKeyPair();
    expect(newhope.sizes.privateKey).toBe(0);
    expect(thrown(() => privateKey.toBytes()).code).toBe('INVALID_PARAMETER');
    expect(thrown(() => newhope.importPrivateKey(new Uint8Array())).code).toBe('INVALID_PARAMETER');
  });
});
