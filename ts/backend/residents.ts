/**
 * Public inputs, such as a ring's tables, that stay in linear memory so that no call copies them in.
 * They lie below the arena's `base`, which rises to make room for them.
 *
 * An engine can cut a call short at any point. So a resident has an address only while all of its
 * bytes are there, and one without an address is built again when it is next needed.
 */
import { refuseArguments } from '../check/errors.js';
import { type Arena, after } from './arena.js';

/** Growing memory is slow, so the room grows by up to this much more than is needed. */
const MAX_SPARE_BYTES = 2 ** 21;

export class Resident {
  /** 0 while it is not in memory. */
  at = 0;
  size = 0;

  constructor(
    readonly home: Residents,
    readonly build: () => Uint8Array,
  ) {}

  /** Gives up its room. */
  release(): void {
    this.at = 0;
  }
}

export class Residents {
  readonly #arena: Arena;
  readonly #start: number;
  /** In order of address. Some may have been released since. */
  #placed: Resident[] = [];

  constructor(arena: Arena) {
    this.#arena = arena;
    this.#start = arena.base;
  }

  /** `build` may call the core, and must give the same bytes each time. */
  keep(build: () => Uint8Array): Resident {
    return new Resident(this, build);
  }

  /** Its address holds until another resident is placed. */
  find(resident: unknown): Resident {
    if (!(resident instanceof Resident) || resident.home !== this) refuseArguments();
    if (resident.at === 0) this.#place(resident);
    return resident;
  }

  /** Takes the first gap that is large enough. The room grows only if it is full without gaps. */
  #place(resident: Resident): void {
    const arena = this.#arena;
    const bytes = resident.build();
    const size = bytes.length;
    const placed = (this.#placed = this.#placed.filter(({ at }) => at !== 0));
    let [index, at] = [0, this.#start];
    for (; index < placed.length && placed[index]!.at < at + size; index++)
      at = after(placed[index]!.at, placed[index]!.size);
    if (at + size > arena.base) at = this.#closeGaps();

    const end = at + size;
    const base = end > arena.base ? after(end, Math.min(end, MAX_SPARE_BYTES)) : arena.base;
    const heap = arena.reserve(base);
    arena.base = base;
    heap.set(bytes, at);
    placed.splice(index, 0, resident);
    resident.size = size;
    resident.at = at;
  }

  /** Moves the residents together, and returns where they end. */
  #closeGaps(): number {
    const heap = this.#arena.reserve(0);
    let end = this.#start;
    for (const resident of this.#placed) {
      const { at, size } = resident;
      if (at !== end) {
        resident.release();
        heap.copyWithin(end, at, at + size);
        resident.at = end;
      }
      end = after(end, size);
    }
    return end;
  }
}
