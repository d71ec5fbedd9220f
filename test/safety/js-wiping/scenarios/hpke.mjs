import { rejects, throws } from 'node:assert';
import { chacha20poly1305 } from '@noble/ciphers/chacha.js';
import { withEachFailure } from '../host.mjs';
import { pairOf, send } from './kems.mjs';

const OWN_AEAD = {
  id: 3,
  keySize: 32,
  nonceSize: 12,
  seal: (key, nonce, plaintext, aad) => chacha20poly1305(key, nonce, aad).encrypt(plaintext),
  open: (key, nonce, ciphertext, aad) => chacha20poly1305(key, nonce, aad).decrypt(ciphertext),
};

const SUITES = {
  'HKDF and AES-GCM': { kdf: 'HKDF-SHA256', aead: 'AES-256-GCM' },
  "SHAKE256 and the caller's AEAD": { kdf: 'SHAKE256', aead: OWN_AEAD },
};
const LABEL = Uint8Array.of(1, 2, 3);

export function* hpkeScenarios(library) {
  const { mlkem512: kem, seal, open, createSender, createRecipient, deriveKeyPair } = library;

  async function using(opening, use) {
    const context = await opening;
    try {
      return await use(context);
    } finally {
      context.destroy();
    }
  }

  const USES = {
    async 'one message'({ publicKey, privateKey }, options, { secret, receive, publicly }) {
      const message = secret(100);
      const sealed = await seal(publicKey, message, options);
      publicly(() => sealed);
      await withEachFailure(() => seal(publicKey, message, options));
      await withEachFailure(async () => receive(await open(privateKey, sealed, options)));
      await rejects(open(privateKey, sealed, { ...options, aad: LABEL }), {
        code: 'DECRYPTION_FAILED',
      });
      await rejects(seal(publicKey, message, { ...options, aead: 'export-only' }), {
        code: 'INVALID_PARAMETER',
      });
    },

    async contexts({ publicKey, privateKey }, options, { secret, receive, publicly }) {
      const [enc, sealed] = await using(createSender(publicKey, options), async (sender) => {
        // Several blocks of any hash.
        await withEachFailure(async () => receive(await sender.export(LABEL, 100)));
        return [sender.enc, await sender.seal(secret(100))];
      });
      publicly(() => sealed);
      await withEachFailure(() =>
        using(createRecipient(privateKey, enc, options), async (recipient) =>
          receive(await recipient.open(sealed)),
        ),
      );
    },
  };

  for (const [suiteName, suite] of Object.entries(SUITES)) {
    for (const [name, use] of Object.entries(USES)) {
      yield [
        `HPKE with ${suiteName}: ${name}`,
        async (tools) => {
          const pair = pairOf(kem, tools);
          send(kem, pair.publicKey, tools);
          await use(pair, { ...suite, psk: tools.secret(32), pskId: LABEL }, tools);
          pair.privateKey.destroy();
        },
      ];
    }
  }

  yield [
    'HPKE deriveKeyPair',
    async ({ secret, publicly }) => {
      const ikm = secret(32);
      const { publicKey, privateKey } = deriveKeyPair(kem, ikm);
      publicly(() => kem.importPublicKey(publicKey.toBytes()));
      privateKey.destroy();
      await withEachFailure(() => deriveKeyPair(kem, ikm).privateKey.destroy());
      throws(() => deriveKeyPair(kem, secret(31)), { code: 'INVALID_LENGTH' });
    },
  ];
}
