/** Keys that are still in hex or base64, where the text has the length of another key. */
import { mlkem768, xwing } from 'ringkex';
import { importPrivateKey, importPublicKey } from 'ringkex/keys';
import { test } from 'vitest';
import { seeded } from '../../support/data.mjs';
import { refuses } from './support.mjs';

const random = seeded('encoded keys');
const encoded = (size, encoding) => Buffer.from(random.bytes(size)).toString(encoding);

test.for([
  ['an X-Wing seed in hex', encoded(32, 'hex'), /hex/],
  ['an X-Wing seed in upper-case hex', encoded(32, 'hex').toUpperCase(), /hex/],
  ['a seed in hex after a byte order mark', `\ufeff${encoded(32, 'hex')}`, /hex/],
  ['64 characters of base64', encoded(48, 'base64'), /base64/],
  ['62 characters of hex and CR LF', `${encoded(31, 'hex')}\r\n`, /hex/],
  ['hex as long as a public key', encoded(400, 'hex'), /hex/],
  ['base64 as long as an expanded key', encoded(1800, 'base64url'), /base64/],
  ['32 characters of hex', encoded(16, 'hex'), /other text/],
  ['a file name of 32 characters', '/etc/example/keys/server-key.pem', /file name/],
])('%s is not called a raw key', async ([, text, message]) => {
  for (const read of [importPrivateKey, importPublicKey]) {
    await refuses(() => read(Buffer.from(text)), 'INVALID_KEY', message);
  }
});

test('raw seeds are still named', async () => {
  for (let i = 0; i < 100; i++) {
    await refuses(() => importPrivateKey(random.bytes(32)), 'INVALID_KEY', /raw X-Wing seed/);
    await refuses(() => importPrivateKey(random.bytes(64)), 'INVALID_KEY', /raw ML-KEM seed/);
  }
});

test.for(['hex', 'base64', 'base64url'])(
  'a Kem names %s, with any line ending',
  async (encoding) => {
    for (const kem of [xwing, mlkem768]) {
      for (const ending of ['', '\n', '\r\n']) {
        const text = Buffer.from(encoded(kem.sizes.privateKey, encoding) + ending);
        await refuses(() => kem.importPrivateKey(text), 'INVALID_LENGTH', encoding.slice(0, 6));
      }
    }
  },
);
