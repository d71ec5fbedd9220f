import { expect } from 'vitest';

/** Checks a peer's list of `[what, ours, theirs]`. */
export function expectAgreement(results, count) {
  expect(results).toHaveLength(count);
  for (const [what, ours, theirs] of results) {
    expect(ours.length, what).toBeGreaterThanOrEqual(64);
    expect(ours, what).toBe(theirs);
  }
}

/** Two owners of the key and two directions, for raw keys, JWK and, with ML-KEM, DER. */
export const webCryptoComparisons = (kemName) => 4 * (/^mlkem\d+$/.test(kemName) ? 3 : 2);
