/** What is kept of a server's key from one handshake to the next must not change any of them. */
import { xwing } from 'ringkex';
import { accept, connect } from 'ringkex/channel';
import { expect, test } from 'vitest';
import { socketPair } from '../../support/sockets.mjs';

test('with no context, each side agrees with one that hashes its empty context afresh', async () => {
  const [client, ...servers] = [1, 2, 3].map(() => xwing.generateKeyPair().privateKey);
  const patterns = [
    [{}, {}],
    [{ authorize: () => true }, { key: client }],
  ];
  for (const [serverContext, clientContext] of [
    [undefined, ''],
    ['', undefined],
  ]) {
    for (const key of [...servers, ...servers]) {
      for (const [serverRest, clientRest] of patterns) {
        const [near, far] = socketPair();
        const [one, other] = await Promise.all([
          accept(far, { key, context: serverContext, ...serverRest }),
          connect(near, { serverKey: key.publicKey, context: clientContext, ...clientRest }),
        ]);
        expect(one.id).toEqual(other.id);
        await Promise.all([one.close(), other.close()]);
      }
    }
  }
});
