import { createHash } from 'node:crypto';
import { mlkem512, mlkem768, mlkem1024, xwing } from 'ringkex';

export const KEMS = [xwing, mlkem512, mlkem768, mlkem1024];

/** Lets two parties compare secrets without showing them. @type {(secret: Uint8Array) => string} */
export const fingerprint = (secret) =>
  createHash('sha256')
    .update('ringkex start fingerprint')
    .update(secret)
    .digest('hex')
    .slice(0, 16);

/** The median time of a warm call, as text. @type {(action: () => unknown) => string} */
export function time(action) {
  const samples = Array.from({ length: 1001 }, () => {
    const start = performance.now();
    action();
    return performance.now() - start;
  }).sort((a, b) => a - b);
  return `${(1000 * (samples[500] ?? NaN)).toFixed(1)} µs`;
}
