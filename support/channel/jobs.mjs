/** Work for a channel in any host. These functions are passed on as text, so they use nothing outside themselves. */

/**
 * Sends text and bytes to a peer that echoes them: more than either side's window, with messages
 * around the size of a record. Resolves to `ECHOED` once the channel has ended cleanly.
 */
export async function echoJob(channel) {
  const lengths = [0, 1, 40_000, 65_518, 65_519, ...Array(5).fill(2 ** 22)];
  const bytes = new Uint8Array(2 ** 22 + lengths.length).map((_, i) => i ^ (i >> 8) ^ (i >> 16));
  const messages = ['\ufeff😀', ...lengths.map((length, i) => bytes.subarray(i, i + length))];
  function same(a, b) {
    for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
    return a.length === b.length;
  }
  async function write() {
    for (const message of messages) await channel.send(message);
    await channel.close();
  }
  async function read() {
    const results = [];
    for await (const message of channel) results.push(same(message, messages[results.length]));
    return results;
  }
  const [results] = await Promise.all([read(), write(), channel.closed]);
  return results;
}

export const ECHOED = Array(11).fill(true);

/** Echoes until the peer closes. Resolves to 'closed', or to the code of the failure. */
export async function echo(opening) {
  try {
    const channel = await opening;
    for await (const message of channel) await channel.send(message);
    await channel.closed;
    return 'closed';
  } catch (error) {
    return error.code;
  }
}

/** Gives the transport all that a client's window allows, at once, and then twice as much again. */
export async function sendBurst(opening) {
  const channel = await opening;
  for (const length of [2 ** 24, ...Array(32).fill(2 ** 20)]) channel.send(new Uint8Array(length));
  await channel.close();
  await channel.closed;
}

export const BURST_BYTES = 48 * 2 ** 20;

export async function countBytes(channel) {
  let count = 0;
  for await (const message of channel) count += message.length;
  await channel.closed;
  return count;
}
