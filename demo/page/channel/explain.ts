import { RingkexError } from 'ringkex';
import { reasonOf } from '../ui/format.js';

/** A channel's error as a sentence. Its closing question is a guess for programmers, and is left out. */
export const explain = (error: unknown): string =>
  error instanceof RingkexError
    ? `${error.code}: ${error.message.replace(/ \([^()]*\?\)$/, '')}.`
    : reasonOf(error);
