import { withEachFailure } from '../host.mjs';
import { otherKeyOf } from './hpke.mjs';
import { pairOf } from './kems.mjs';

/** The cipher, and the length of each message. */
const SUITES = {
  'the core': ['AES-256-GCM', 100],
  WebCrypto: ['AES-128-GCM', 20_000],
};

export function* requestScenarios({ mlkem512: kem, sealRequest, openRequest }) {
  for (const [name, [aead, size]] of Object.entries(SUITES)) {
    yield [
      `a request and its response, with ${name}`,
      async (tools) => {
        const { secret, receive, publicly } = tools;
        const { publicKey, privateKey } = pairOf(kem, tools);
        const keys = [otherKeyOf(kem, tools), privateKey];
        const [question, answer] = [secret(size), secret(size)];

        const ask = () => sealRequest(publicKey, question, { aead });
        const client = await ask();
        publicly(() => client.sealed);

        async function serve() {
          const server = await openRequest(keys, client.sealed, { aead });
          receive(server.plaintext);
          return server.sealResponse(answer).catch((error) => {
            server.destroy();
            throw error;
          });
        }
        const response = await serve();
        publicly(() => response);
        await withEachFailure(serve);

        // Of two calls that overlap, the later is refused after it may have decrypted.
        await Promise.allSettled([0, 1].map(() => client.openResponse(response).then(receive)));
        await withEachFailure(async () => {
          const { openResponse, destroy } = await ask();
          await openResponse(response).then(receive, (error) => {
            destroy();
            throw error;
          });
        });
        // This comes last, as the next call of a KEM would wipe what it left in the secret's slot.
        (await ask()).destroy();
        for (const key of keys) key.destroy();
      },
    ];
  }
}
