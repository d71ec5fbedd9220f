import { newhope } from 'ringkex/research';
import { expect, test } from 'vitest';
import { fromHex, toHex } from '../../support/data.mjs';
import { startPeer } from './bouncy-castle/peer.mjs';

test('NewHope agrees live with Bouncy Castle, in both roles', async (context) => {
  const ask = await startPeer(context);
  for (let round = 0; round < 100; round++) {
    const { publicKey, privateKey } = newhope.generateKeyPair();
    const [messageB, theirs] = await ask('encapsulate', toHex(publicKey.toBytes()));
    expect(toHex(newhope.decapsulate(privateKey, fromHex(messageB)))).toBe(theirs);

    const [messageA] = await ask('generate');
    const { ciphertext, sharedSecret } = newhope.encapsulate(fromHex(messageA));
    expect(await ask('decapsulate', toHex(ciphertext))).toEqual([toHex(sharedSecret)]);
  }
});
