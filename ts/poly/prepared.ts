/** A prepared polynomial holds its spectrum (its forward transform) for each modulus of its ring. */
import { describe } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import type { Prepared } from './types.js';

/** An operand of the kind KIND_PREPARED. */
export interface Spectrum {
  readonly kind: number;
  readonly data: Uint8Array;
}

interface Contents {
  /** Names the ring and its plan. Rings with the same name can share spectra. */
  readonly ring: string;
  spectra: Spectrum[] | undefined;
  /** Set while the spectra are replaced. It stays set if the engine cuts that short. */
  torn?: boolean;
}

/** Marks prepared polynomials, so that another copy of the package can say why it refuses them. */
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
    destroyPrepared(this);
  }

  get [MARK](): true {
    return true;
  }

  [dispose](): void {
    this.destroy();
  }
}

export const makePrepared = (ring: string, spectra: Spectrum[]): Prepared =>
  new PreparedPolynomial({ ring, spectra });

function destroyPrepared(value: unknown): void {
  const held = PreparedPolynomial.contentsOf(value);
  if (!held?.spectra) return;
  for (const { data } of held.spectra) data.fill(0);
  held.spectra = undefined;
}

export const isPrepared = (value: unknown): boolean =>
  PreparedPolynomial.contentsOf(value) !== undefined;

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
  if (!held.spectra) throw new RingkexError('DESTROYED', `${name} was destroyed`);
  if (held.torn) throw new RingkexError('DESTROYED', `the prepare of ${name} was cut short`);
  if (held.ring !== ring) {
    throw new RingkexError(
      'INVALID_PARAMETER',
      `${name} must be prepared for ${ring}, but was for ${held.ring}`,
    );
  }
  return held.spectra;
}

/**
 * Replaces the spectra of `out`, one modulus at a time. Those of two polynomials would give wrong
 * products, so a failure after the first destroys it.
 */
export function refillPrepared(
  out: unknown,
  ring: string,
  count: number,
  fill: (i: number, spectrum: Spectrum | undefined) => Spectrum,
): unknown {
  const spectra = spectraOf('out', out, ring);
  if (!spectra) {
    throw new RingkexError(
      'INVALID_TYPE',
      `out must be an earlier result of prepare, got ${describe(out)}`,
    );
  }
  const held = PreparedPolynomial.contentsOf(out)!;
  let i = 0;
  held.torn = true;
  try {
    for (; i < count; i++) spectra[i] = fill(i, spectra[i]);
  } catch (error) {
    if (i > 0) destroyPrepared(out);
    throw error;
  } finally {
    held.torn = false;
  }
  return out;
}
