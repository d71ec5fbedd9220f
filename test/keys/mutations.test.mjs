/** Damaged files: only a RingkexError ever comes out, and it never shows the key. */
import { inspect } from 'node:util';
import { RingkexError, mlkem512, xwing } from 'ringkex';
import {
  exportPrivateKey,
  exportPublicKey,
  importEncryptedPrivateKey,
  importPrivateKey,
  importPublicKey,
} from 'ringkex/keys';
import { expect, test } from 'vitest';
import { seeded, toHex } from '../../support/data.mjs';
import { certificateFile, encryptedFile } from '../../support/key-files.mjs';
import { der, join, pairFor, pem } from '../lib/keys.mjs';

const ROUNDS = 1000;
const TELLING = [
  ...Buffer.from('\0\x02\x03\x04\x06\x30\x7f\x80\x81\x82\x84\xa0\xff-=\\\n "{}', 'latin1'),
];

/** Half of the changes fall near an end, where the structure is. */
function mutate(bytes, { below }, reach = 48) {
  const near = below(Math.min(reach, bytes.length + 1));
  const at = [near, bytes.length - near][below(4)] ?? below(bytes.length + 1);
  const splice = (count, inserted) =>
    join(bytes.subarray(0, at), inserted, bytes.subarray(at + count));
  return [
    () => splice(1, [bytes[at] ^ (1 << below(8))]),
    () => splice(1, [below(256)]),
    () => splice(below(2), [TELLING[below(TELLING.length)]]),
    () => splice(1 + below(8), []),
    () => splice(0, bytes.subarray(near, near + below(40))),
    () => bytes.slice(0, at),
  ][below(6)]();
}

function samples(kem) {
  const { publicKey, privateKey } = pairFor(kem);
  const seed = privateKey.toBytes();
  const privateDers = [exportPrivateKey(privateKey, 'der')];
  if (kem !== xwing) {
    const expanded = der(0x04, exportPrivateKey(privateKey, 'expanded'));
    const bare = exportPrivateKey(privateKey, 'expanded');
    const early = [seed, der(0x04, seed), bare, der(0x04, bare, publicKey.toBytes())];
    const header = privateDers[0].subarray(2, 18);
    for (const form of [expanded, der(0x30, der(0x04, seed), expanded), ...early]) {
      privateDers.push(der(0x30, header, der(0x04, form)));
    }
  }
  const json = (jwk) => [Buffer.from(JSON.stringify(jwk))];
  const publicFiles = (format) => [Buffer.from(exportPublicKey(publicKey, format))];
  return {
    seed,
    DER: [privateDers, publicFiles('der')],
    PEM: [privateDers.map((bytes) => Buffer.from(pem('PRIVATE KEY', bytes))), publicFiles('pem')],
    JWK: [json(exportPrivateKey(privateKey, 'jwk')), json(exportPublicKey(publicKey, 'jwk'))],
  };
}

/** Any eight characters of the seed, in each encoding and at each base64 alignment. */
function tracesOf(seed) {
  const encodings = [0, 1, 2].flatMap((skip) =>
    ['hex', 'base64', 'base64url'].map((name) => Buffer.from(seed.subarray(skip)).toString(name)),
  );
  return encodings.flatMap((text) => text.match(/.{8}/g));
}

/** The error's message without its numbers, once it is seen to be ours and to show no trace. */
function refusalOf(error, bytes, traces) {
  if (!(error instanceof RingkexError)) throw new Error(toHex(bytes), { cause: error });
  const shown = error.message + inspect(error.cause);
  expect(traces.filter((trace) => shown.includes(trace))).toEqual([]);
  return error.message.replaceAll(/\d+/g, '');
}

const cases = [mlkem512, xwing].flatMap((kem) =>
  ['DER', 'PEM', 'JWK'].map((format) => ({ kem, format })),
);

test.for(cases)('mutated $kem.name $format', ({ kem, format }) => {
  const random = seeded(`mutations ${kem.name} ${format}`);
  const { seed, [format]: files } = samples(kem);
  const traces = tracesOf(seed);
  const messages = new Set();
  let accepted = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const side = random.below(2);
    let bytes = files[side][random.below(files[side].length)];
    for (let count = 1 + random.below(3); count > 0; count--) bytes = mutate(bytes, random);
    const data = format !== 'DER' && round % 2 ? Buffer.from(bytes).toString() : bytes;
    let key;
    try {
      key = [importPrivateKey, importPublicKey][side](data);
    } catch (error) {
      messages.add(refusalOf(error, bytes, traces));
      continue;
    }
    accepted++;
    // DER has one encoding, and a private JWK carries its own check.
    if (format === 'DER' && side === 1)
      expect(toHex(exportPublicKey(key, 'der'))).toBe(toHex(bytes));
    if (format === 'JWK' && side === 0 && kem === xwing) expect(key.toBytes()).toEqual(seed);
  }
  expect(accepted).toBeGreaterThan(0);
  expect(messages.size).toBeGreaterThan(7);
});

const pair = pairFor(mlkem512);
const pkcs8 = exportPrivateKey(pair.privateKey, 'der');
const decrypt = (data) => importEncryptedPrivateKey(data, 'passphrase');
const encrypt = (bytes) => encryptedFile(bytes, 'passphrase');
const certificate = certificateFile(exportPublicKey(pair.publicKey, 'der'));

test.for([
  ['encrypted keys', 'ENCRYPTED PRIVATE KEY', (damage) => damage(encrypt(pkcs8)), decrypt],
  ['keys inside encryption', 'ENCRYPTED PRIVATE KEY', (damage) => encrypt(damage(pkcs8)), decrypt],
  ['certificates', 'CERTIFICATE', (damage) => damage(certificate), importPublicKey],
])('mutated %s', async ([name, label, make, read]) => {
  const random = seeded(`mutations ${name}`);
  const traces = tracesOf(pair.privateKey.toBytes());
  const messages = new Set();
  let accepted = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const bytes = make((good) => mutate(good, random, 100));
    const text = () => Buffer.from(pem(label, join(bytes, bytes.length ? [] : [0])));
    const data = [() => bytes, text, () => mutate(text(), random)][round % 3]();
    try {
      await read(data);
      accepted++;
    } catch (error) {
      messages.add(refusalOf(error, data, traces));
    }
  }
  expect(accepted).toBeGreaterThan(0);
  expect(messages.size).toBeGreaterThan(7);
});
