/** `decompose`. The core gives one level at a time, straight into that level's array. */
import { bufferOf, describe, mayBeSameMemory, offsetOf, sizeOf, viewOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { KIND_I32, MAX_DIGIT_BITS } from '../generated/poly.facts.js';
import type { PolyOperations } from '../generated/poly.js';
import { residueBits } from './numbers.js';
import { expectArray, lengthOf, readPolynomial, reducePolynomial } from './operands.js';
import { type Parameters, invalid, readInteger, readOptions } from './options.js';
import { setupOf } from './shape.js';
import { expectSuccess } from './tables.js';

const mayOverlap = (a: ArrayBufferView, b: ArrayBufferView): boolean =>
  mayBeSameMemory(bufferOf(a), bufferOf(b)) &&
  offsetOf(a) < offsetOf(b) + sizeOf(b) &&
  offsetOf(b) < offsetOf(a) + sizeOf(a);

/** The items of `out`, not yet checked. Reading them may run the caller's code. */
function copyOut(out: unknown, levels: number): Int32Array[] {
  if (!Array.isArray(out)) {
    throw new RingkexError(
      'INVALID_TYPE',
      `out must be an array with an Int32Array for each level, got ${describe(out)}`,
    );
  }
  const length = lengthOf('out', out);
  if (length !== levels)
    throw new RingkexError('INVALID_LENGTH', `out must have ${levels} arrays, got ${length}`);
  const items: Int32Array[] = [];
  for (let i = 0; i < levels; i++) items.push(out[i] as Int32Array);
  return items;
}

function checkOut(items: Int32Array[], n: number): void {
  items.forEach((item, i) => {
    expectArray('each array of out', item, KIND_I32, n);
    for (let j = 0; j < i; j++)
      if (bufferOf(item) === bufferOf(items[j]!) && mayOverlap(item, items[j]!))
        invalid(`out[${j}] and out[${i}] must not share memory`);
  });
}

export class Decomposer {
  readonly #setup: BigUint64Array;
  readonly #width: number;

  constructor(
    private readonly ring: Parameters,
    private readonly core: PolyOperations,
  ) {
    this.#setup = setupOf(ring.q);
    this.#width = residueBits(ring.q);
  }

  run(a: unknown, options: unknown, out: unknown): unknown {
    const { ring, core } = this;
    const { n, wide } = ring;
    const given = readOptions('decompose', options, ['bits', 'levels']);
    const bits = readInteger('bits', given.bits, 2, MAX_DIGIT_BITS);
    const levels = readInteger('levels', given.levels, 1, Math.ceil(this.#width / bits));
    const items = out === undefined ? undefined : copyOut(out, levels);
    const typed = Array.isArray(a) ? reducePolynomial('a', a, ring) : a;
    const { kind, data } = readPolynomial('a', typed, n);
    if (items) checkOut(items, n);

    const digits = items ?? Array.from({ length: levels }, () => new Int32Array(n));
    // Every level reads all of `a`, so `a` is copied if a level would overwrite it.
    const copy = items?.some((item) => mayOverlap(item, data)) ? viewOf(data).slice() : undefined;
    const source = copy ?? data;
    try {
      digits.forEach((digit, i) =>
        expectSuccess(
          core.polyDecompose(bits, levels, i, n, wide ? 1 : 0, this.#setup, kind, source, digit),
        ),
      );
    } catch (error) {
      if (!items) digits.forEach((digit) => digit.fill(0));
      throw error;
    } finally {
      copy?.fill(0);
    }
    return out ?? digits;
  }
}
