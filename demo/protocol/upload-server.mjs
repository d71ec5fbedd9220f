/** The server's half of an upload. It keeps only a count and a checksum. */
import { crc32 } from './crc32.mjs';
import { serveChannel } from './serve-channel.mjs';
import { CONTEXT, PIECE_BYTES } from './upload.mjs';

/** 2 MB a second. */
const SLOW_BYTES_PER_MS = 2000;

const REPORT_EVERY_MS = 100;

/**
 * @param {import('ringkex/channel').Transport} transport
 * @param {import('ringkex').PrivateKey} key
 */
export function answerUpload(transport, key) {
  const read = { bytes: 0, crc32: 0 };
  let slow = false;
  let reportedAt = -Infinity;
  const options = { key, context: CONTEXT, maxMessageBytes: PIECE_BYTES };
  return serveChannel(transport, options, {
    async take(message, channel) {
      if (typeof message === 'string') {
        if (message !== 'slow' && message !== 'fast') channel.abort('expected slow or fast');
        slow = message === 'slow';
        return;
      }
      // While the server takes no message, the channel grants no credit, so the client has to wait.
      if (slow) await new Promise((wake) => setTimeout(wake, message.length / SLOW_BYTES_PER_MS));
      read.bytes += message.length;
      read.crc32 = crc32(message, read.crc32);
      if (performance.now() - reportedAt < REPORT_EVERY_MS) return;
      reportedAt = performance.now();
      await channel.send(JSON.stringify({ bytes: read.bytes }));
    },
    finish: (channel) => channel.send(JSON.stringify(read)),
  });
}
