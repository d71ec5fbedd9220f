import { rejects, throws } from 'node:assert';
import { chacha } from '../../chacha.mjs';
import { withEachFailure } from '../host.mjs';
import { pairOf, send } from './kems.mjs';

const LABEL = Uint8Array.of(1, 2, 3);
/** Over 64 KiB, so that it goes through WASM in pieces. A whole number of pages would pass for a memory. */
const LONG = 70_000;

/** The options, and the lengths of the message and the pre-shared key. */
const SUITES = {
  'HKDF and AES-GCM': [{ kdf: 'HKDF-SHA256', aead: 'AES-256-GCM' }, 100, 32],
  "SHAKE256 and the caller's AEAD": [{ kdf: 'SHAKE256', aead: chacha }, 100, 32],
  'long inputs': [{ kdf: 'HKDF-SHA256', aead: 'AES-256-GCM' }, LONG, LONG],
  'a message for node:crypto': [{ kdf: 'HKDF-SHA256', aead: 'AES-256-GCM' }, 20_000, 32],
  'a message for WebCrypto': [{ kdf: 'HKDF-SHA256', aead: 'AES-128-GCM' }, 20_000, 32],
};

/** `pairOf` gives the same key throughout a run, and this gives another. */
export function otherKeyOf(kem, { secret, publicly }) {
  const key = kem.importPrivateKey(secret(kem.sizes.privateKey));
  publicly(() => kem.importPublicKey(key.publicKey.toBytes()));
  return key;
}

export function* hpkeScenarios(library) {
  const { mlkem512: kem, createSender, createRecipient, deriveKeyPair } = library;

  async function using(opening, use) {
    const context = await opening;
    try {
      return await use(context);
    } finally {
      context.destroy();
    }
  }

  const oneMessage = (seal, open) =>
    async function ({ publicKey, privateKey }, options, message, { receive, publicly }) {
      const sealed = await seal(publicKey, message, options);
      publicly(() => sealed);
      // The host's cipher must pass its self-test before any failure is planted.
      receive(await open(privateKey, sealed, options));
      await withEachFailure(() => seal(publicKey, message, options));
      await withEachFailure(async () => receive(await open(privateKey, sealed, options)));
      await rejects(async () => seal(publicKey, message, { ...options, aead: 'export-only' }), {
        code: 'INVALID_PARAMETER',
      });
      // This comes last, as the next call of a KEM would wipe what it left in the secret's slot.
      await rejects(async () => open(privateKey, sealed, { ...options, aad: LABEL }), {
        code: 'DECRYPTION_FAILED',
      });
    };

  const USES = {
    'one message': oneMessage(library.seal, library.open),
    'one message, at once': oneMessage(library.sealSync, library.openSync),

    async 'a list of keys'({ publicKey, privateKey }, options, message, tools) {
      const keys = [otherKeyOf(kem, tools), privateKey];
      const sealed = await library.seal(publicKey, message, options);
      tools.publicly(() => sealed);
      tools.receive(await library.open(keys, sealed, options));
      await withEachFailure(async () => tools.receive(await library.open(keys, sealed, options)));
      keys[0].destroy();
    },

    async contexts({ publicKey, privateKey }, options, message, { receive, publicly }) {
      const [enc, ...sealed] = await using(createSender(publicKey, options), async (sender) => {
        // Several blocks of any hash.
        await withEachFailure(async () => receive(await sender.export(LABEL, 70)));
        return [sender.enc, await sender.seal(message), await sender.seal(message)];
      });
      for (const bytes of sealed) publicly(() => bytes);
      await withEachFailure(async () => {
        // The recipient is destroyed while its calls may still be under way.
        const opened = await using(createRecipient(privateKey, enc, options), (recipient) =>
          sealed.map((bytes) => recipient.open(bytes).then(receive)),
        );
        await Promise.all(opened);
      });
    },
  };

  for (const [suiteName, [suite, messageSize, pskSize]] of Object.entries(SUITES)) {
    for (const [name, use] of Object.entries(USES)) {
      yield [
        `HPKE with ${suiteName}: ${name}`,
        async (tools) => {
          const pair = pairOf(kem, tools);
          send(kem, pair.publicKey, tools);
          const options = { ...suite, psk: tools.secret(pskSize), pskId: LABEL };
          await use(pair, options, tools.secret(messageSize), tools);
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
