/** The parts of the message under way. They are packed in blocks, as a peer may send a byte at a time. */
import { unfilledBytes } from '#platform';
import type { OwnBytes } from '../concat.js';

const BLOCK_BYTES = 2 ** 16;

/** At most one wiped block, since most long messages need only one. */
let spare: OwnBytes | undefined;

function wipeBlocks(blocks: OwnBytes[]): void {
  for (const block of blocks) spare = block.fill(0);
}

export class Parts {
  length = 0;
  readonly #blocks: OwnBytes[] = [];

  add(data: Uint8Array): void {
    while (data.length) {
      const at = this.length % BLOCK_BYTES;
      if (at === 0) {
        this.#blocks.push(spare ?? new Uint8Array(BLOCK_BYTES));
        spare = undefined;
      }
      const piece = data.subarray(0, BLOCK_BYTES - at);
      this.#blocks[this.#blocks.length - 1]!.set(piece, at);
      this.length += piece.length;
      data = data.subarray(piece.length);
    }
  }

  /** The whole message, which ends with `last`. */
  join(last: Uint8Array): OwnBytes {
    const { length } = this;
    const whole = unfilledBytes(length + last.length);
    whole.set(last, length);
    if (length === 0) return whole;
    const blocks = this.#takeBlocks();
    blocks.forEach((block, i) => {
      whole.set(block.subarray(0, length - i * BLOCK_BYTES), i * BLOCK_BYTES);
    });
    wipeBlocks(blocks);
    return whole;
  }

  wipe(): void {
    wipeBlocks(this.#takeBlocks());
  }

  #takeBlocks(): OwnBytes[] {
    this.length = 0;
    return this.#blocks.splice(0);
  }
}
