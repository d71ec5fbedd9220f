/** What to say of an exchange. */
import type { Kem } from 'ringkex';
import { newhope } from 'ringkex/research';
import type { Verdict } from '../ui/dom.js';
import { duration } from '../ui/format.js';
import type { Result } from './exchange-run.js';

/** NewHope's ciphertext ends with 1,024 hints of two bits. */
const HINT_BYTES = 256;

const isHint = (kem: Kem, bit: number) =>
  kem === newhope && bit >> 3 >= kem.sizes.ciphertext - HINT_BYTES;

function whyDifferent(kem: Kem, flippedBit?: number): string {
  if (flippedBit === undefined) return 'No bit was flipped here, so something changed on its way.';
  if (isHint(kem, flippedBit)) {
    return 'This bit is in a rounding hint. Most such errors are tolerated, but this one made the page round the other way, and NewHope has no check.';
  }
  return kem === newhope
    ? `NewHope has no check, so it gives no error. Try a bit in its last ${HINT_BYTES} bytes.`
    : `By design, ${kem.name} gives no error, only an unrelated secret that decrypts nothing.`;
}

/** What happened, and why. It follows the fingerprints, not what the scheme ought to do. */
export function judge({
  kem,
  flippedBit,
  answer,
  fingerprint,
  sentAt,
  arrivedAt,
}: Result): Verdict {
  if (!fingerprint) {
    const why = `${kem.name} noticed, threw INVALID_CIPHERTEXT and released no secret.`;
    return ['bad', 'Ciphertext rejected', why];
  }
  if (fingerprint !== answer.fingerprint) {
    return ['bad', 'Secrets differ', whyDifferent(kem, flippedBit)];
  }
  if (flippedBit === undefined) {
    const why = `One round trip of ${duration(arrivedAt - sentAt)}. The secret itself was never sent.`;
    return ['good', 'Secrets match', why];
  }
  const why = isHint(kem, flippedBit)
    ? `NewHope’s last ${HINT_BYTES} bytes are rounding hints, which tolerate a small error.`
    : `This bit happened to make no difference, and ${kem.name} did not notice it.`;
  return ['warn', 'Secrets still match', why];
}
