import { throws } from 'node:assert';
import { withEachFailure } from '../host.mjs';
import { pairOf } from './kems.mjs';

const encode = (text, encoding) => new Uint8Array(Buffer.from(text, encoding));

/** A DER element whose content is 256 to 65535 bytes long. */
function long(tag, ...parts) {
  const content = parts.flatMap((part) => [...part]);
  return Uint8Array.from([tag, 0x82, content.length >> 8, content.length, ...content]);
}

/** From the seed form of ML-KEM's PKCS#8: a header of 2 bytes, 16 of version and algorithm, and last the seed. */
function withBothForms(der, expanded) {
  const both = long(0x30, [0x04, 64], der.subarray(-64), long(0x04, expanded));
  return long(0x30, der.subarray(2, 18), long(0x04, both));
}

export function* keyFileScenarios(library) {
  const { mlkem768, xwing, exportPrivateKey, importPrivateKey } = library;
  const reads = (data) => importPrivateKey(data).destroy();
  const refuses = (data, options) =>
    throws(() => importPrivateKey(data, options), { name: 'RingkexError' });

  const FILES = {
    async DER(key, { receive }) {
      const der = receive(exportPrivateKey(key, 'der'));
      await withEachFailure(() => reads(der));
      refuses(der.subarray(0, -1));
      refuses(der, { kem: library.mlkem512 });
    },
    async PEM(key) {
      const pem = exportPrivateKey(key, 'pem');
      await withEachFailure(() => exportPrivateKey(key, 'pem'));
      await withEachFailure(() => reads(pem));
      for (const encoding of ['utf8', 'utf16le']) reads(encode(pem, encoding));
      refuses(pem.replace('\n-----END', '!\n-----END'));
    },
    async JWK(key) {
      const jwk = exportPrivateKey(key, 'jwk');
      const text = JSON.stringify(jwk);
      await withEachFailure(() => reads(jwk));
      for (const data of [text, encode(text), text.replace('"priv"', '"pr\\u0069v"')]) reads(data);
      refuses({ ...jwk, priv: jwk.priv.slice(4) });
      refuses(text.slice(0, -1));
    },
    'JWK with the wrong public key'(key, { publicly }) {
      const other = key.kem.importPrivateKey(new Uint8Array(key.kem.sizes.privateKey));
      const { pub } = publicly(() => library.exportPublicKey(other.publicKey, 'jwk'));
      refuses({ ...exportPrivateKey(key, 'jwk'), pub });
    },
    'raw seed in place of a file': (key, { receive }) => refuses(receive(key.toBytes())),
  };

  const EXPANDED_FILES = {
    'seed and expanded key'(key, { receive }) {
      const [der, expanded] = ['der', 'expanded'].map((form) =>
        receive(exportPrivateKey(key, form)),
      );
      const both = withBothForms(der, expanded);
      reads(both);
      both[both.length - 1] ^= 1;
      refuses(both);
    },
    'expanded key alone'(key, { receive }) {
      const seedless = key.kem.importPrivateKey(receive(exportPrivateKey(key, 'expanded')));
      reads(exportPrivateKey(seedless, 'pem'));
      seedless.destroy();
    },
  };

  for (const [kem, files] of [
    [xwing, FILES],
    [mlkem768, { ...FILES, ...EXPANDED_FILES }],
  ]) {
    for (const [name, use] of Object.entries(files)) {
      yield [
        `${kem.name} ${name}`,
        async (tools) => {
          const { privateKey } = pairOf(kem, tools);
          await use(privateKey, tools);
          privateKey.destroy();
        },
      ];
    }
  }
}
