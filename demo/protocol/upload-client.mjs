/** The client's half of an upload. It holds one piece of the file at a time. */
import { connect } from 'ringkex/channel';
import { crc32 } from './crc32.mjs';
import { CONTEXT, PIECE_BYTES } from './upload.mjs';

/** @typedef {import('./upload.mjs').Report} Report */
/** @typedef {{ size: number, read(start: number, end: number): Promise<Uint8Array> }} Source */

/**
 * @typedef {object} Controls
 * @property {AbortSignal} signal Cancels the upload.
 * @property {() => boolean} isSlow Whether the server should read the next piece slowly.
 * @property {(sent: number, read: number) => void} onProgress Gets each side's count of bytes.
 */

/**
 * Resolves to the file's CRC-32 only if the server read the same bytes, and the channel ended cleanly.
 * @param {import('ringkex/channel').Transport} transport
 * @param {import('ringkex/channel').ConnectOptions} options
 * @param {Source} source
 * @param {Controls} controls
 */
export async function upload(transport, options, source, { signal, isSlow, onProgress }) {
  const channel = await connect(transport, { ...options, context: CONTEXT, signal });
  const sent = { bytes: 0, crc32: 0 };
  /** @type {Report} */
  let report = { bytes: 0 };

  async function sendPieces() {
    for (let slow = false; sent.bytes < source.size;) {
      const end = Math.min(sent.bytes + PIECE_BYTES, source.size);
      const piece = await source.read(sent.bytes, end);
      if (sent.bytes + piece.length !== end) throw new Error('The file changed as it was read.');
      if (slow !== isSlow()) {
        slow = !slow;
        await channel.send(slow ? 'slow' : 'fast');
      }
      sent.crc32 = crc32(piece, sent.crc32);
      await channel.send(piece);
      sent.bytes = end;
    }
    await channel.close();
  }

  async function readReports() {
    for (;;) {
      const message = await channel.receive({ signal });
      if (message === undefined) break;
      report = JSON.parse(`${message}`);
      onProgress(sent.bytes, report.bytes);
    }
    if (report.crc32 === undefined) throw new Error('The server closed without a checksum.');
  }

  const cancel = () => channel.abort('cancelled');
  signal.addEventListener('abort', cancel);
  try {
    await Promise.all([sendPieces(), readReports(), channel.closed]);
  } finally {
    signal.removeEventListener('abort', cancel);
    // This does nothing after a clean end. Otherwise it keeps a part from passing for the whole.
    channel.abort();
  }
  signal.throwIfAborted();
  if (report.bytes !== sent.bytes || report.crc32 !== sent.crc32) {
    throw new Error('The server’s length or checksum differs from the page’s.');
  }
  return sent.crc32;
}
