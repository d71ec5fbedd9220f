/** Prepared polynomials: opaque spectra, one for each modulus of their ring. */
import { RingkexError } from '../check/errors.js';
import type { Prepared } from './types.js';

/** An operand of the kind KIND_PREPARED. */
export interface Spectrum {
  readonly kind: number;
  readonly data: Uint8Array;
}

interface Contents {
  /** Names the ring and its plan. Rings with equal names read the same spectra. */
  readonly ring: string;
  spectra: Spectrum[] | undefined;
}

let destroyedCount = 0;

/** How many have been destroyed. While that stays the same, none needs a second look. */
export const destructions = (): number => destroyedCount;

/** Lets a copy of the package recognise another's polynomials, whose spectra it may not read. */
const MARK = /* @__PURE__ */ Symbol.for('ringkex.prepared');

const dispose: typeof Symbol.dispose = Symbol.dispose ?? Symbol.for('Symbol.dispose');

class PreparedPolynomial implements Prepared {
  readonly #contents: Contents;

  static contentsOf(value: unknown): Contents | undefined {
    const isObject = typeof value === 'object' && value !== null;
    return isObject && #contents in value ? value.#contents : undefined;
  }

  constructor(contents: Contents) {
    this.#contents = contents;
  }

  destroy(): void {
    const held = PreparedPolynomial.contentsOf(this);
    if (!held?.spectra) return;
    for (const { data } of held.spectra) data.fill(0);
    held.spectra = undefined;
    destroyedCount++;
  }

  [dispose](): void {
    this.destroy();
  }
}

export function makePrepared(ring: string, spectra: Spectrum[]): Prepared {
  const prepared = new PreparedPolynomial({ ring, spectra });
  Object.defineProperty(prepared, MARK, {});
  return prepared;
}

export const isPrepared = (value: unknown): boolean =>
  PreparedPolynomial.contentsOf(value) !== undefined;

export function isDestroyed(value: unknown): boolean {
  const held = PreparedPolynomial.contentsOf(value);
  return held !== undefined && !held.spectra;
}

export function refuseDestroyed(name: string): never {
  throw new RingkexError('DESTROYED', `${name} was destroyed`);
}

/** Undefined if the value is not a prepared polynomial. */
export function spectraOf(name: string, value: unknown, ring: string): Spectrum[] | undefined {
  if (ArrayBuffer.isView(value)) return undefined;
  const held = PreparedPolynomial.contentsOf(value);
  if (!held && MARK in Object(value)) {
    throw new RingkexError(
      'INVALID_TYPE',
      `${name} was prepared by another copy of ringkex, or is behind a proxy: prepare it with this ring`,
    );
  }
  if (!held) return undefined;
  if (!held.spectra) refuseDestroyed(name);
  if (held.ring !== ring) {
    throw new RingkexError(
      'INVALID_PARAMETER',
      `${name} must be prepared for ${ring}, but was for ${held.ring}`,
    );
  }
  return held.spectra;
}
