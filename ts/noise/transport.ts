/** The object that `finish` returns: a session's two cipher states, behind argument checks. */
import { expectBytes, sizeOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { refuseSurplus } from '../check/options.js';
import { NOISE_TAG_BYTES } from '../generated/noise.facts.js';
import { dispose } from '../kem/key-objects.js';
import { MAX_PAYLOAD_BYTES } from './cipher-state.js';
import type { Session } from './handshake-state.js';
import { expectAtMost } from './limits.js';
import type { NoiseTransport } from './types.js';

export function transportOf({ sender, receiver, hash, peerKey, destroy }: Session): NoiseTransport {
  return Object.freeze<NoiseTransport>({
    hash,
    peerKey,
    encrypt(plaintext) {
      refuseSurplus('encrypt', arguments, 1);
      return sender.seal(expectAtMost('a Noise plaintext', plaintext, MAX_PAYLOAD_BYTES));
    },
    decrypt(message) {
      refuseSurplus('decrypt', arguments, 1);
      const bytes = expectBytes('a Noise message', message);
      const length = sizeOf(bytes) - NOISE_TAG_BYTES;
      if (length >= 0 && length <= MAX_PAYLOAD_BYTES) {
        const plaintext = new Uint8Array(length);
        if (receiver.open(plaintext, bytes)) return plaintext;
      }
      throw new RingkexError(
        'DECRYPTION_FAILED',
        `${sizeOf(bytes)} bytes do not open as message ${receiver.counter + 1} (altered, out of order, or rekeyed on one side?)`,
      );
    },
    rekeySend() {
      refuseSurplus('rekeySend', arguments, 0);
      sender.rekey();
    },
    rekeyReceive() {
      refuseSurplus('rekeyReceive', arguments, 0);
      receiver.rekey();
    },
    destroy,
    [dispose]: destroy,
  });
}
