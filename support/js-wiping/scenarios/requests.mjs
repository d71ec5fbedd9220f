import { withEachFailure } from '../host.mjs';
import { otherKeyOf } from './hpke.mjs';
import { pairOf } from './kems.mjs';

/** The cipher, and the length of each message. */
const SUITES = {
  'the core': ['AES-256-GCM', 100],
  WebCrypto: ['AES-128-GCM', 20_000],
};

/** The calls share the arrays for their keys, so each must be the last of some scenario. */
const LAST_CALLS = ['sealRequest', 'openRequest', 'sealResponse', 'openResponse'];

export function* requestScenarios({ mlkem512: kem, sealRequest, openRequest }) {
  /** Destroys a side only if its call fails, since one that succeeds must wipe itself. */
  const orDestroy = (side, pending) =>
    pending.catch((error) => {
      side.destroy();
      throw error;
    });

  async function exchange(tools, aead, size, last) {
    const { secret, receive, publicly } = tools;
    const { publicKey, privateKey } = pairOf(kem, tools);
    const keys = [otherKeyOf(kem, tools), privateKey];
    const [question, answer] = [secret(size), secret(size)];

    // Every draw gives the same bytes, so every request is the same, and so is every response.
    const ask = () => sealRequest(publicKey, question, { aead });
    const client = await ask();
    publicly(() => client.sealed);
    async function hear() {
      const server = await openRequest(keys, client.sealed, { aead });
      receive(server.plaintext);
      return server;
    }
    const response = await (await hear()).sealResponse(answer);
    publicly(() => response);
    // Of two calls that overlap, the later is refused after it may have decrypted.
    await Promise.allSettled([0, 1].map(() => client.openResponse(response).then(receive)));

    await withEachFailure(async () => {
      const side = await (last === 'sealRequest' || last === 'openResponse' ? ask() : hear());
      if (last === 'sealResponse') await orDestroy(side, side.sealResponse(answer));
      else if (last === 'openResponse') receive(await orDestroy(side, side.openResponse(response)));
      else side.destroy();
    });
    for (const key of keys) key.destroy();
  }

  for (const [name, [aead, size]] of Object.entries(SUITES)) {
    for (const last of LAST_CALLS) {
      yield [`a request with ${name}: ${last}`, (tools) => exchange(tools, aead, size, last)];
    }
  }
}
