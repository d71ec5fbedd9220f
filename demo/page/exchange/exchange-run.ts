/** One exchange: the page makes a one-time key, and the server encapsulates. */
import { type Kem, RingkexError } from 'ringkex';
import { fingerprintAndWipe } from '../../protocol/exchange.mjs';
import type { Peer } from '../peer/peer.js';

export type Result = Awaited<ReturnType<typeof exchange>>;

export async function exchange(peer: Peer, kem: Kem, flippedBit?: number) {
  const start = performance.now();
  const { publicKey, privateKey } = kem.generateKeyPair();
  const sent = publicKey.toBytes();
  const sentAt = performance.now() - start;
  try {
    const answer = await peer.exchange(kem, sent);
    const arrivedAt = performance.now() - start;
    if (flippedBit !== undefined) answer.ciphertext[flippedBit >> 3]! ^= 1 << (flippedBit & 7);

    let secret;
    const before = performance.now();
    try {
      secret = kem.decapsulate(privateKey, answer.ciphertext);
    } catch (error) {
      if (!(error instanceof RingkexError && error.code === 'INVALID_CIPHERTEXT')) throw error;
    }
    const decapsulation = performance.now() - before;
    const fingerprint = secret && (await fingerprintAndWipe(secret));
    return { kem, flippedBit, sent, sentAt, answer, arrivedAt, decapsulation, fingerprint };
  } finally {
    privateKey.destroy();
  }
}
