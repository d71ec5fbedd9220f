import { mlkem512 as kem, xwing } from 'ringkex';
import { createHandshake } from 'ringkex/noise';
import { nttru } from 'ringkex/research';
import { createHandshakeWith } from 'ringkex/testing';
import { describe, expect, test } from 'vitest';
import { seeded, thrown } from '../../support/data.mjs';
import { PATTERNS, complete, optionsFor } from './support.mjs';

const codeOf = (action) => thrown(action).code;
const pair = kem.generateKeyPair();

describe.for(PATTERNS)('%s', (pattern) => {
  test('refuses a missing or needless key, peerKey or acceptPeer', () => {
    const spare = { key: pair.privateKey, peerKey: pair.publicKey, acceptPeer: () => true };
    for (const options of optionsFor(pattern, kem)) {
      for (const [name, value] of Object.entries(spare)) {
        const flipped = { ...options, [name]: options[name] ? undefined : value };
        expect(thrown(() => createHandshake(flipped))).toMatchObject({
          code: 'INVALID_PARAMETER',
          message: expect.stringContaining(name),
        });
      }
    }
  });

  test('fails if any message is altered, cut or extended', () => {
    const random = seeded(pattern);
    const options = optionsFor(pattern, kem);
    const alter = (message) => {
      message[random.below(message.length)] ^= 1 << random.below(8);
      return message;
    };
    const changes = [
      ...Array(12).fill(alter),
      (message) => message.subarray(0, -1),
      (message) => Uint8Array.of(...message, 0),
      () => new Uint8Array(65_536),
    ];
    for (let target = 0; target < (pattern.includes('X') ? 4 : 2); target++) {
      for (const change of changes) {
        const carry = (message, step) => (step === target ? change(message) : message);
        expect(codeOf(() => complete(options, carry))).toBe('HANDSHAKE_FAILED');
      }
    }
  });

  test.for([{ prologue: Uint8Array.of(1) }, { cipher: 'AESGCM' }])(
    'fails with %o on one side',
    (other) => {
      const [initiator, responder] = optionsFor(pattern, kem);
      const options = [initiator, { ...responder, ...other }];
      expect(codeOf(() => complete(options))).toBe('HANDSHAKE_FAILED');
    },
  );
});

test.for([
  [{ pattern: 'NK' }, 'INVALID_PARAMETER'],
  [{ role: 'client' }, 'INVALID_PARAMETER'],
  [{ cipher: 'AES' }, 'INVALID_PARAMETER'],
  [{ psk: new Uint8Array(32) }, 'INVALID_PARAMETER'],
  [{ kem: 'xwing' }, 'INVALID_TYPE'],
  [{ kem: nttru }, 'WRONG_ALGORITHM'],
  [{ kem: xwing }, 'WRONG_ALGORITHM'],
  [{ key: pair.publicKey }, 'INVALID_TYPE'],
  [{ acceptPeer: true }, 'INVALID_TYPE'],
  [{ prologue: 'text' }, 'INVALID_TYPE'],
  [{ prologue: new Uint8Array(2 ** 20 + 1) }, 'LIMIT_EXCEEDED'],
])('bad option %$', ([change, code]) => {
  const [, options] = optionsFor('pqIK', kem);
  expect(codeOf(() => createHandshake({ ...options, ...change }))).toBe(code);
});

test('a call out of turn, or a bad argument, loses nothing', () => {
  const [initiator, responder] = optionsFor('pqNK', kem).map(createHandshake);
  const room = 65_535 - (768 + 800 + 16);
  expect(codeOf(() => initiator.read(new Uint8Array(9)))).toBe('INVALID_PARAMETER');
  expect(codeOf(() => responder.write())).toBe('INVALID_PARAMETER');
  expect(codeOf(() => initiator.finish())).toBe('INVALID_PARAMETER');
  expect(codeOf(() => initiator.write('text'))).toBe('INVALID_TYPE');
  expect(codeOf(() => responder.read('text'))).toBe('INVALID_TYPE');
  expect(codeOf(() => initiator.write(new Uint8Array(room + 1)))).toBe('LIMIT_EXCEEDED');
  expect(responder.read(initiator.write(new Uint8Array(room))).length).toBe(room);
  initiator.read(responder.write());
  expect(codeOf(() => initiator.write())).toBe('INVALID_PARAMETER');
  expect(initiator.finish().hash).toEqual(responder.finish().hash);
  expect(initiator.done).toBe(true);
  expect(codeOf(() => initiator.finish())).toBe('DESTROYED');
});

test('a failed or destroyed handshake allows no retry', () => {
  const [initiator, responder] = optionsFor('pqNK', kem).map(createHandshake);
  const message = initiator.write();
  expect(codeOf(() => responder.read(message.subarray(1)))).toBe('HANDSHAKE_FAILED');
  expect(codeOf(() => responder.read(message))).toBe('DESTROYED');
  initiator.destroy();
  expect(codeOf(() => initiator.read(message))).toBe('DESTROYED');
  expect(responder.done).toBe(false);
});

test.for([() => false, () => 1, async () => true])('acceptPeer %s refuses', (acceptPeer) => {
  const [initiator, responder] = optionsFor('pqXK', kem);
  expect(codeOf(() => complete([initiator, { ...responder, acceptPeer }]))).toBe('REFUSED');
});

test('acceptPeer cannot answer the message that it is judging', () => {
  const [initiator, options] = optionsFor('pqIK', kem);
  const responder = createHandshake({ ...options, acceptPeer: () => !!responder.write() });
  expect(thrown(() => responder.read(createHandshake(initiator).write())).message).toMatch(
    /inside/,
  );
  expect(codeOf(() => responder.write())).toBe('DESTROYED');
});

test('transport messages open only in order, and a failure does not advance', () => {
  const [left, right] = complete(optionsFor('pqNN', kem));
  const [first, second] = [1, 2].map((byte) => left.encrypt(Uint8Array.of(byte)));
  for (const bad of [second, first.subarray(2), new Uint8Array(65_536)]) {
    expect(codeOf(() => right.decrypt(bad))).toBe('DECRYPTION_FAILED');
  }
  expect(codeOf(() => left.decrypt(first))).toBe('DECRYPTION_FAILED');
  expect(codeOf(() => left.encrypt(new Uint8Array(65_520)))).toBe('LIMIT_EXCEEDED');
  expect(codeOf(() => left.encrypt(first, second))).toBe('INVALID_TYPE');
  expect([first, second].map(right.decrypt)).toEqual([Uint8Array.of(1), Uint8Array.of(2)]);
  left.rekeySend();
  const third = left.encrypt(Uint8Array.of(3));
  expect(codeOf(() => right.decrypt(third))).toBe('DECRYPTION_FAILED');
  right.rekeyReceive();
  expect(right.decrypt(third)).toEqual(Uint8Array.of(3));
});

test('a payload that was not encrypted still has a buffer of its own', () => {
  const [initiator, responder] = optionsFor('pqNN', kem).map(createHandshake);
  expect(responder.read(initiator.write(Uint8Array.of(7))).buffer.byteLength).toBe(1);
});

test('a transport outlives its handshake, but not its own destroy', () => {
  const [initiator, responder] = optionsFor('pqNN', kem).map(createHandshake);
  responder.read(initiator.write());
  initiator.read(responder.write());
  const [left, right] = [initiator.finish(), responder.finish()];
  initiator.destroy();
  const message = left.encrypt(new Uint8Array());
  expect(right.decrypt(message)).toEqual(new Uint8Array());
  left.destroy();
  for (const use of [() => left.encrypt(message), () => left.decrypt(message), left.rekeySend]) {
    expect(codeOf(use)).toBe('DESTROYED');
  }
});

test('chosen randomness that runs out is not made up for', () => {
  const [options] = optionsFor('pqNK', kem);
  expect(codeOf(createHandshakeWith(options, [new Uint8Array(32)]).write)).toBe('INVALID_LENGTH');
  expect(codeOf(() => createHandshakeWith(options))).toBe('INVALID_TYPE');
});
