/**
 * The system's loader does not survive an addon that is cut short, and would run one that is
 * damaged. Summing the whole file in cold JavaScript is slow, so there are two sums of its 32-bit
 * words, each of which must be -1. ts/backend/addon-node.ts takes the first, before the load, over
 * all but the sections below. native-node/gate.c takes the second, over everything.
 */
import { sectionsOf } from './sections.mjs';

/** Most of the file. Neither the system's loader nor the gate reads them. */
export const BEHIND_THE_GATE = ['.text', '.rodata', '.eh_frame_hdr', '.eh_frame', '.data.rel.ro'];

/** Where each range of the first sum starts and ends, the file's length, and a word for each sum. */
const TRAILER_WORDS = 2 * (BEHIND_THE_GATE.length + 1) + 3;

/** @type {(words: Int32Array) => number} */
const sumOf = (words) => words.reduce((sum, word) => (sum + word) | 0, 0);

/** Pads a file to whole words, and appends the trailer. @type {(file: Buffer) => Uint8Array} */
export function withChecksum(file) {
  const length = Math.ceil(file.length / 4) + TRAILER_WORDS;
  const words = new Int32Array(length);
  const bytes = new Uint8Array(words.buffer);
  bytes.set(file);

  const sections = sectionsOf(file);
  const gaps = BEHIND_THE_GATE.flatMap((wanted) => {
    const { start = 0, size = 0 } = sections.find(({ name }) => name === wanted) ?? {};
    return [Math.ceil(start / 4), Math.floor((start + size) / 4)];
  });
  const bounds = [0, ...gaps.sort((a, b) => a - b), length - 1];
  words.set([...bounds, length], length - TRAILER_WORDS);
  const sums = bounds.map((start, i) => (i % 2 ? 0 : sumOf(words.subarray(start, bounds[i + 1]))));
  words[length - 2] = ~sumOf(Int32Array.from(sums));
  words[length - 1] = ~sumOf(words);
  return bytes;
}
