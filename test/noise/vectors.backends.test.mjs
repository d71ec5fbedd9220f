import { createCipheriv } from 'node:crypto';
import { createHandshakeWith } from 'ringkex/testing';
import { expect, test } from 'vitest';
import { fromHex, seeded, toHex } from '../../support/data.mjs';
import { core } from '../../support/library.mjs';
import { vectors } from '../../support/needs.mjs';
import { KEMS, PATTERNS, complete, optionsFor } from './support.mjs';

const SIDES = ['init', 'resp'];

function reproduce(run) {
  const [, pattern, kemName, cipher] = run.protocol_name.split('_');
  const kem = KEMS[kemName];
  const keys = SIDES.map((side) => run[`${side}_static_seed`]).map(
    (seed) => seed && kem.importPrivateKey(fromHex(seed)),
  );
  const common = { cipher, prologue: fromHex(run.prologue) };
  const handshakes = optionsFor(pattern, kem, common, keys).map((options, i) => {
    const own = run.handshake.filter(({ from }) => from === SIDES[i]);
    const draws = own.flatMap(({ random }) => random.map(({ bytes }) => fromHex(bytes)));
    return createHandshakeWith(options, draws);
  });
  const ordered = (pair, from) => (from === 'init' ? pair : pair.toReversed());

  for (const { from, payload, message } of run.handshake) {
    const [writer, reader] = ordered(handshakes, from);
    expect(toHex(writer.write(fromHex(payload))), run.protocol_name).toBe(message);
    expect(toHex(reader.read(fromHex(message)))).toBe(payload);
  }
  const transports = handshakes.map((handshake) => handshake.finish());
  for (const { hash } of transports) expect(toHex(hash)).toBe(run.handshake_hash);
  for (const { from, payload, message, rekey_before: rekey } of run.transport) {
    const [writer, reader] = ordered(transports, from);
    if (rekey) {
      writer.rekeySend();
      reader.rekeyReceive();
    }
    expect(toHex(writer.encrypt(fromHex(payload))), run.protocol_name).toBe(message);
    expect(toHex(reader.decrypt(fromHex(message)))).toBe(payload);
  }
}

test("every one of clatter's runs is reproduced", (context) => {
  const runs = vectors(context, 'noise/pqnoise.json').vectors;
  expect(runs.length).toBe(17);
  runs.forEach(reproduce);
});

test.for(PATTERNS)('%s agrees on keys, a hash and who the peer is', (pattern) => {
  for (const cipher of ['ChaChaPoly', 'AESGCM']) {
    const options = optionsFor(pattern, KEMS.MLKEM512, { cipher });
    const sides = complete(options);
    expect(sides[0].hash).toEqual(sides[1].hash);
    sides.forEach((side, i) => {
      const message = seeded(pattern).bytes(65_519 * i);
      expect(toHex(sides[1 - i].decrypt(side.encrypt(message)))).toBe(toHex(message));
      expect(side.peerKey?.toBytes()).toEqual(options[1 - i].key?.publicKey.toBytes());
    });
  }
});

test.for([
  ['noise', 'noiseChacha', 'chacha20-poly1305', 'writeBigUInt64LE'],
  ['noiseaes', 'noiseAes', 'aes-256-gcm', 'writeBigUInt64BE'],
])('%s puts all 64 bits of the counter in the nonce', ([module, seal, algorithm, write]) => {
  const random = seeded(module);
  const [key, associated, plaintext] = [32, 32, 100].map(random.bytes);
  const [nonce, message] = [Buffer.alloc(12), new Uint8Array(116)];
  nonce[write](0x8182838485868788n, 4);
  core(module)[seal](0, 0x81828384, 0x85868788, 100, key, associated, message, plaintext);
  const theirs = createCipheriv(algorithm, key, nonce, { authTagLength: 16 }).setAAD(associated);
  const expected = Buffer.concat([theirs.update(plaintext), theirs.final(), theirs.getAuthTag()]);
  expect(toHex(message)).toBe(toHex(expected));
});
