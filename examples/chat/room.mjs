/** The chat itself, whatever the transport: each message goes to everyone in the room. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { xwing } from 'ringkex';
import { accept } from 'ringkex/channel';
import { exportPrivateKey, exportPublicKey, importPrivateKey } from 'ringkex/keys';

if (!existsSync('chat.key.pem')) {
  const pem = exportPrivateKey(xwing.generateKeyPair().privateKey, 'pem');
  writeFileSync('chat.key.pem', pem, { mode: 0o600, flag: 'wx' });
}
const key = importPrivateKey(readFileSync('chat.key.pem'));
writeFileSync('chat.pub.pem', exportPublicKey(key.publicKey, 'pem'));

/** A member who falls this many messages behind is dropped, so that nobody waits for them. */
const MAX_BEHIND = 1000;

/** @type {Set<(text: string) => void>} */
const members = new Set();

/** @type {(transport: import('ringkex/channel').Transport, drop: () => void) => Promise<void>} */
export async function join(transport, drop) {
  /** @type {import('ringkex/channel').Channel} */
  let channel;
  let behind = 0;
  /** @type {(text: string) => void} */
  const tell = (text) => {
    if (++behind > MAX_BEHIND) drop();
    else channel.send(text).then(() => behind--, drop);
  };
  try {
    channel = await accept(transport, { key, context: 'example chat 1', maxMessageBytes: 4096 });
    members.add(tell);
    for await (const message of channel) {
      if (typeof message === 'string') for (const member of members) member(message);
      // A send may wait for a turn of the event loop, so a burst would make everyone fall behind.
      await setImmediate();
    }
  } catch (error) {
    // Any stranger can cause this, so it must not end the process.
    console.warn(String(error));
  } finally {
    members.delete(tell);
  }
}
