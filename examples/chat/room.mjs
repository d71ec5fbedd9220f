/** The chat itself, whatever the transport: each message goes to everyone in the room. */
import { setImmediate } from 'node:timers/promises';
import { accept } from 'ringkex/channel';
import { loadKey } from '../common/key.mjs';

export const key = loadKey('chat');

/** A member who falls this many messages behind is dropped, so that nobody waits for them. */
const MAX_BEHIND = 1000;

/** @type {Set<{ channel: import('ringkex/channel').Channel, behind: number }>} */
const members = new Set();

/** @type {(text: string) => void} */
function broadcast(text) {
  for (const member of members) {
    if (++member.behind > MAX_BEHIND) member.channel.abort('you fell too far behind');
    // A send fails only once its channel has ended, and `join` reports that.
    else
      member.channel.send(text).then(
        () => member.behind--,
        () => members.delete(member),
      );
  }
}

/** @type {(transport: import('ringkex/channel').Transport) => Promise<void>} */
export async function join(transport) {
  let member;
  try {
    const channel = await accept(transport, {
      key,
      context: 'example chat 1',
      maxMessageBytes: 4096,
    });
    members.add((member = { channel, behind: 0 }));
    for await (const message of channel) {
      if (typeof message === 'string') broadcast(message);
      // A send may wait for a turn of the event loop, so a burst would make everyone fall behind.
      await setImmediate();
    }
  } catch (error) {
    // Any stranger can cause this, so it must not end the process.
    console.warn(String(error));
  } finally {
    if (member) members.delete(member);
  }
}
