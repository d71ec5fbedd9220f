/**
 * Reads a list of coefficients, which has one of three forms:
 *
 * - one line, separated by commas, semicolons, tabs or spaces;
 * - one entry on each line;
 * - the text's only pair of square brackets, separated by commas or by white space.
 *
 * Anything else is refused with its position and what stands there.
 */
import { quoted } from '../ui/format.js';

/** An entry's text, and where it starts in the whole text. */
type Entry = [text: string, at: number];

const MAX_DIGITS = 100;

/** With leading zeros, `1 000` and `[1,000]` would each be read as two entries. */
const NUMBER = /^([-−+]?)(0|[1-9]\d*)(?:\.(\d*))?(?:e([-+]?\d+))?$/i;

/** This is also how thousands are marked. */
const AMBIGUOUS = /(?<![\d.])[1-9]\d{0,2}(?:,\d{3}|\.000)(?![\de])/i;

function refuse(text: string, at: number, problem: string): never {
  const lines = text.slice(0, at).split('\n');
  throw new Error(`Line ${lines.length}, column ${[...lines.at(-1)!].length + 1}: ${problem}.`);
}

/** What stands between separators, less any `padding` characters at its ends. */
function split([text, at]: Entry, separator: string, padding = ' '): Entry[] {
  return text.split(separator).map((part) => {
    let [start, end] = [0, part.length];
    while (start < end && padding.includes(part[start]!)) start++;
    while (start < end && padding.includes(part[end - 1]!)) end--;
    const entry: Entry = [part.slice(start, end), at + start];
    at += part.length + 1;
    return entry;
  });
}

const words = ([text, at]: Entry): Entry[] =>
  Array.from(text.matchAll(/[^ \t\n]+/g), (word) => [word[0], at + word.index]);

function entriesInBrackets(text: string): Entry[] {
  const [open, close, extra] = text.matchAll(/[[\]]/g);
  const stray = open![0] !== '[' || !close ? open : close[0] !== ']' ? close : extra;
  if (stray) refuse(text, stray.index, `expected one pair of brackets, found ${quoted(stray[0])}`);
  const inside: Entry = [text.slice(open!.index + 1, close!.index), open!.index + 1];
  return inside[0].includes(',') ? split(inside, ',', ' \t\n') : words(inside);
}

function bareEntries(text: string): Entry[] {
  const doubt = AMBIGUOUS.exec(text);
  if (doubt) refuse(text, doubt.index, `${quoted(doubt[0])} is ambiguous outside square brackets`);
  // One line break may end the last line.
  const body = text.replace(/\n$/, '');
  const isColumn = body.includes('\n') || /^ *$/.test(body);
  const separator = isColumn ? '\n' : /[,;\t]/.exec(body)?.[0];
  return separator ? split([body, 0], separator) : words([body, 0]);
}

/** Exact, with no floating point. Returns what was expected instead, if the entry is not that. */
function valueOf(entry: string): bigint | string {
  const [, sign, whole, fraction = '', exponent = '0'] = NUMBER.exec(entry) ?? [];
  if (!whole) return /^[-−+]?0\d/.test(entry) ? 'an integer without leading zeros' : 'an integer';
  const point = whole.length + Number(exponent);
  if (point > MAX_DIGITS) return `at most ${MAX_DIGITS} digits`;
  const digits = (whole + fraction).padEnd(point, '0');
  const length = Math.max(point, 0);
  if (/[^0]/.test(digits.slice(length))) return 'an integer';
  const value = BigInt(digits.slice(0, length));
  return sign === '-' || sign === '−' ? -value : value;
}

/** `text` is the value of a text box, in which every line break is `\n`. */
export function parseList(text: string): bigint[] {
  if (!text) return [];
  const entries = /[[\]]/.test(text) ? entriesInBrackets(text) : bareEntries(text);
  return entries.map(([entry, at]) => {
    const value = valueOf(entry);
    if (typeof value === 'bigint') return value;
    return refuse(text, at, `expected ${value}, found ${entry ? quoted(entry) : 'a blank entry'}`);
  });
}
