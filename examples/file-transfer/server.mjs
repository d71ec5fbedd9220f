/**
 * Stores the files that its page sends. It needs `npm install ws`, and keeps its key and `uploads` in
 * the current folder. Anyone who can reach it may send, so add `authorize` before you expose it.
 */
import { randomUUID } from 'node:crypto';
import { link, mkdir, rm, writeFile } from 'node:fs/promises';
import { accept } from 'ringkex/channel';
import { loadKey } from '../common/key.mjs';
import { serveSite } from '../common/site.mjs';

/** @typedef {import('ringkex/channel').Channel} Channel */

const MAX_FILE_BYTES = 2 ** 30;

/** The sender chooses the name, so it may hold no path, and may not be that of a hidden file. */
const PLAIN_NAME = /^[^./\\:\p{Cc}][^/\\:\p{Cc}]*$/u;

const key = loadKey('file-transfer');
await mkdir('uploads', { recursive: true });

/**
 * Unlike a loop over the channel, `receive` does not close it at the sender's end.
 * @param {Channel} channel
 */
async function* contentsOf(channel) {
  for (let size = 0, chunk; (chunk = await channel.receive()) !== undefined;) {
    size += Buffer.byteLength(chunk);
    if (size > MAX_FILE_BYTES) {
      channel.abort(`a file may have at most ${MAX_FILE_BYTES} bytes`);
      throw new Error('the file is too long');
    }
    yield chunk;
  }
}

/** Only a whole file gets its name. @type {(channel: Channel, name: string) => Promise<void>} */
async function store(channel, name) {
  const partial = `uploads/.${randomUUID()}`;
  try {
    await writeFile(partial, contentsOf(channel), { flush: true });
    // Unlike a rename, this refuses to replace a file.
    await link(partial, `uploads/${name}`);
  } finally {
    await rm(partial, { force: true });
  }
}

/** @type {(transport: import('ringkex/channel').Transport) => Promise<void>} */
async function receiveFile(transport) {
  let channel;
  try {
    channel = await accept(transport, { key, context: 'example file transfer 1' });
    const name = await channel.receive({ signal: AbortSignal.timeout(60_000) });
    if (typeof name !== 'string' || !PLAIN_NAME.test(name)) {
      return channel.abort('that name is not allowed');
    }
    await store(channel, name);
    // This is what tells the sender that the file is safe.
    await channel.close();
  } catch (error) {
    // The error's text has our paths in it, so the sender gets only a system error's code.
    const { syscall, code } = /** @type {NodeJS.ErrnoException} */ (error);
    channel?.abort(`the file could not be stored${syscall ? ` (${code})` : ''}`);
    console.warn(String(error));
  }
}

serveSite(new URL('.', import.meta.url), key.publicKey, receiveFile);
