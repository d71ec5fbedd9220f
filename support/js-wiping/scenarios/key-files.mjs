import { rejects, throws } from 'node:assert';
import { encryptedFile } from '../../key-files.mjs';
import { withEachFailure } from '../host.mjs';
import { pairOf } from './kems.mjs';

const encode = (text, encoding) => new Uint8Array(Buffer.from(text, encoding));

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
      const both = receive(exportPrivateKey(key, 'der', { form: 'both' }));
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

  const ENCRYPTED_FILES = {
    async 'reading an encrypted file'(key, { secret, receive, publicly }) {
      const passphrase = secret(20);
      const file = encryptedFile(receive(exportPrivateKey(key, 'der')), passphrase);
      publicly(() => file);
      const read = (...rest) => library.importEncryptedPrivateKey(file, ...rest);
      await withEachFailure(async () => (await read(passphrase)).destroy());
      await rejects(read(secret(20)), { code: 'DECRYPTION_FAILED' });
      await rejects(read(passphrase, { kem: mlkem768 }), { code: 'WRONG_ALGORITHM' });
    },
    async 'writing an encrypted file'(key, { secret, publicly }) {
      const file = await library.exportEncryptedPrivateKey(key, 'der', secret(20));
      publicly(() => file);
    },
  };

  for (const [kem, files] of [
    [xwing, { ...FILES, ...ENCRYPTED_FILES }],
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
