/** Reads the coefficients that people type or paste. Where it would have to guess, it refuses. */
import { doubtAbout, entriesOf } from './list-doubts.js';
import { unwrap } from './list-wrapping.js';
import { quoted, readLiteral, withHyphens } from './typed-text.js';

const MAX_DIGITS = 100;

const CUT = 'This print-out was cut short, so coefficients are missing. Print the whole list.';

function readEntry(entry: string, index: number): bigint {
  function refuse(reason: string): never {
    throw new Error(`Entry ${index + 1}, ${quoted(entry)}, ${reason}`);
  }
  const unsigned = entry.replace(/^[+-]/, '');
  if (entry === '-') refuse('is a lone dash: an empty cell, or a sign? Write 0, or as in -2.');
  if (unsigned.length > MAX_DIGITS) refuse(`has over ${MAX_DIGITS} digits.`);
  if (/^[1-9]\d{0,2}(\.\d{3})+$/.test(unsigned)) {
    refuse('may have a decimal point or a mark for thousands. Drop it.');
  }
  // numpy prints the float 3 as "3.".
  const value = readLiteral(unsigned.replace(/^(\d+)\.0*$/, '$1'));
  if (value === undefined) refuse('is not an integer. Write a list such as 3, -1, 0, 4.');
  return entry.startsWith('-') ? -value : value;
}

export function parseList(text: string): bigint[] {
  if (/\.\.\.|[…⋯⋮]/.test(text)) throw new Error(CUT);
  const list = unwrap(withHyphens(text).replace(/\r\n?/g, '\n').replace(/ +/g, ' '));
  const doubt = doubtAbout(list);
  if (doubt) throw new Error(doubt);
  const values = entriesOf(list.body).map(readEntry);
  if (list.length !== undefined && list.length !== values.length) {
    throw new Error(`This print-out gives its length as ${list.length}, but has ${values.length}.`);
  }
  return values;
}
