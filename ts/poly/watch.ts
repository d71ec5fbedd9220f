/**
 * Reading a plain array can run the caller's code, in a getter or a proxy. That code may detach,
 * resize or destroy an argument that was already checked, which the core would then take for zero.
 */
import { describe, refuseIfDetached, sizeOf, typedArrayName } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { NOT_TYPED, lengthOf } from './operands.js';
import { destructions, isDestroyed, refuseDestroyed } from './prepared.js';

/** Notes arguments as they are, to confirm later that they still are so. */
export class Watch {
  readonly #values: unknown[];
  #count = 0;
  /** The index and the size of each typed array among them. */
  #sizes: [number, number][] | undefined;
  readonly #destructions = destructions();

  /** `nameAt` names the argument that was added at an index. `room` is for as many as are likely. */
  constructor(
    private readonly nameAt: (index: number) => string,
    room: number,
  ) {
    this.#values = new Array<unknown>(room);
  }

  add(value: unknown): this {
    if (ArrayBuffer.isView(value) && typedArrayName(value)) {
      const note: [number, number] = [this.#count, sizeOf(value)];
      if (this.#sizes) this.#sizes.push(note);
      else this.#sizes = [note];
    }
    this.#values[this.#count++] = value;
    return this;
  }

  /** Call it after the last read of a plain array, and before the result is written. */
  confirm(): void {
    for (const note of this.#sizes ?? []) {
      const array = this.#values[note[0]] as ArrayBufferView;
      if (sizeOf(array) === note[1]) continue;
      const name = this.nameAt(note[0]);
      refuseIfDetached(name, array);
      throw new RingkexError('INVALID_TYPE', `${name} was resized during the call`);
    }
    const index = this.#destructions === destructions() ? -1 : this.#values.findIndex(isDestroyed);
    if (index >= 0) refuseDestroyed(this.nameAt(index));
  }
}

/** A watch over `a`, `b` and `out`, unless reading them can run none of the caller's code. */
export function watchOperands(a: unknown, b: unknown, out: unknown): Watch | undefined {
  if (!Array.isArray(a) && !Array.isArray(b)) return undefined;
  return new Watch((i) => ['a', 'b', 'out'][i]!, 3).add(a).add(b).add(out);
}

/** `dot` lists its factors as a[0], b[0], a[1] and so on. */
const nameOf = (index: number): string => `${index % 2 ? 'b' : 'a'}[${index >> 1}]`;

/** The factors of a short `dot`. Making names and growing lists would be much of its time. */
const SHORT_DOT = 16;
const FIRST_NAMES = /* @__PURE__ */ Array.from({ length: SHORT_DOT }, (_, index) => nameOf(index));

export const factorName = (index: number): string => FIRST_NAMES[index] ?? nameOf(index);

const outOrFactorName = (index: number): string => (index ? factorName(index - 1) : 'out');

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
  const watch = new Watch(outOrFactorName, 1 + SHORT_DOT).add(out);
  const aLength = lengthOf('a', a, NOT_TYPED);
  const bLength = lengthOf('b', b, NOT_TYPED);
  if (aLength !== bLength) {
    throw new RingkexError(
      'INVALID_LENGTH',
      `dot takes two arrays of one length, got ${aLength} and ${bLength} polynomials`,
    );
  }
  const factors = new Array<T>(Math.min(2 * aLength, SHORT_DOT));
  for (let i = 0; i < 2 * aLength; i++) {
    const value: unknown = (i % 2 ? b : a)[i >> 1];
    watch.add(value);
    factors[i] = read(factorName(i), value, i);
  }
  watch.confirm();
  return { factors, watch };
}
