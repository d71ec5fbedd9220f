/**
 * Reading a plain array can run the caller's code, in a getter or a proxy. That code may detach,
 * resize or destroy an argument that was already checked, which the core would then take for zero.
 */
import { describe, refuseIfDetached, sizeOf, typedArrayName } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { lengthOf } from './operands.js';
import { isDestroyed, refuseDestroyed } from './prepared.js';

/** Stands for the size of anything but a typed array. */
const NO_SIZE = -1;

/** Notes arguments as they are, to confirm later that they still are so. */
export class Watch {
  readonly #values: unknown[] = [];
  readonly #sizes: number[] = [];

  /** `nameAt` names the argument that was added at an index. */
  constructor(private readonly nameAt: (index: number) => string) {}

  add(value: unknown): this {
    this.#values.push(value);
    this.#sizes.push(typedArrayName(value) ? sizeOf(value as ArrayBufferView) : NO_SIZE);
    return this;
  }

  /** Call it after the last read of a plain array, and before the result is written. */
  confirm(): void {
    for (let i = 0; i < this.#values.length; i++) {
      const value = this.#values[i];
      if (this.#sizes[i] === NO_SIZE) {
        if (isDestroyed(value)) refuseDestroyed(this.nameAt(i));
      } else if (this.#sizes[i] !== sizeOf(value as ArrayBufferView)) {
        const name = this.nameAt(i);
        refuseIfDetached(name, value as ArrayBufferView);
        throw new RingkexError('INVALID_TYPE', `${name} was resized during the call`);
      }
    }
  }
}

/** A watch over `a`, `b` and `out`, unless reading them can run none of the caller's code. */
export function watchOperands(a: unknown, b: unknown, out: unknown): Watch | undefined {
  if (!Array.isArray(a) && !Array.isArray(b)) return undefined;
  return new Watch((i) => ['a', 'b', 'out'][i]!).add(a).add(b).add(out);
}

/** `dot` lists its factors as a[0], b[0], a[1] and so on. */
const nameOf = (index: number): string => `${index % 2 ? 'b' : 'a'}[${index >> 1}]`;

/** Making the names anew would be much of the time that a short `dot` takes. */
const FIRST_NAMES = /* @__PURE__ */ Array.from({ length: 32 }, (_, index) => nameOf(index));

export const factorName = (index: number): string => FIRST_NAMES[index] ?? nameOf(index);

/**
 * The factors of `dot`, in the order of `factorName`, and a watch over them and `out`. Each is
 * taken from its list once, and passed through `read`. The lists may be long, and may repeat one
 * polynomial many times, so `read` must not copy it.
 */
export function readFactors<T>(
  a: unknown,
  b: unknown,
  out: unknown,
  read: (name: string, value: unknown, index: number) => T,
): { factors: T[]; watch: Watch } {
  if (!Array.isArray(a) || !Array.isArray(b)) {
    const got = describe(Array.isArray(a) ? b : a);
    throw new RingkexError('INVALID_TYPE', `dot takes two arrays of polynomials, got ${got}`);
  }
  const watch = new Watch((i) => (i ? factorName(i - 1) : 'out')).add(out);
  const [aLength, bLength] = [lengthOf('a', a), lengthOf('b', b)];
  if (aLength !== bLength) {
    throw new RingkexError(
      'INVALID_LENGTH',
      `dot takes two arrays of one length, got ${aLength} and ${bLength} polynomials`,
    );
  }
  const factors = [];
  for (let i = 0; i < 2 * aLength; i++) {
    const value: unknown = (i % 2 ? b : a)[i >> 1];
    watch.add(value);
    factors.push(read(factorName(i), value, i));
  }
  watch.confirm();
  return { factors, watch };
}
