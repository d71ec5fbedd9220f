/** The PQNoise handshake alone. It does no input or output: `ringkex/channel` does. */
import { refuseSurplus } from '../check/options.js';
import { startHandshake } from './handshake.js';
import type { Handshake, HandshakeOptions } from './types.js';

export type {
  CipherName,
  Handshake,
  HandshakeOptions,
  NoiseTransport,
  PatternName,
  Role,
} from './types.js';

/**
 * Starts one side of `Noise_<pattern>_<kem>_<cipher>_SHA256`.
 *
 * A responder's handshake can complete with a replayed message, or with an impostor who holds only
 * public keys. It knows its peer only once a transport message has opened.
 *
 * @throws {RingkexError} `INVALID_PARAMETER` for a key that the pattern needs and lacks, or has no
 *   use for; `WRONG_ALGORITHM` for a key of another KEM.
 */
export function createHandshake(options: HandshakeOptions): Handshake {
  refuseSurplus('createHandshake', arguments, 1);
  return startHandshake(options, (kem) => kem);
}
