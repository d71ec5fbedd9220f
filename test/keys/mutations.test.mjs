/** Damaged files: only a RingkexError ever comes out, and it never shows the key. */
import { inspect } from 'node:util';
import { RingkexError, mlkem512, xwing } from 'ringkex';
import { exportPrivateKey, exportPublicKey, importPrivateKey, importPublicKey } from 'ringkex/keys';
import { expect, test } from 'vitest';
import { seeded, toHex } from '../support/data.mjs';
import { der, join, pairFor, pem } from '../support/keys.mjs';

const ROUNDS = 1000;
const TELLING = [
  ...Buffer.from('\0\x02\x03\x04\x06\x30\x7f\x80\x81\x82\x84\xa0\xff-=\\\n "{}', 'latin1'),
];

/** Half of the changes fall near an end, where the structure is. */
function mutate(bytes, { below }) {
  const near = below(Math.min(48, bytes.length + 1));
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
    const header = privateDers[0].subarray(2, 18);
    for (const form of [expanded, der(0x30, der(0x04, seed), expanded)]) {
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
      if (!(error instanceof RingkexError)) throw new Error(toHex(bytes), { cause: error });
      const shown = error.message + inspect(error.cause);
      expect(traces.filter((trace) => shown.includes(trace))).toEqual([]);
      messages.add(error.message.replaceAll(/\d+/g, ''));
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
