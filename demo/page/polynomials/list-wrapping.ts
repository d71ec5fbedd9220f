/** Takes off what a program prints round a list: a name, a type, a length and brackets. */

export interface Unwrapped {
  body: string;
  /** Brackets say that this is one list, however its lines are broken. */
  bracketed: boolean;
  /** The length that the print-out gives, as in `Uint32Array(2) [ 1, 2 ]`. */
  length?: number;
}

const ASSIGNMENT = /^(?:(?:const|let|var) )?[a-z]\w* ?= ?/i;

/** Only names known to keep their order: numpy's `poly1d`, for one, has the highest degree first. */
const MAKER = /^(?:new )?(?:\w+\.)?(?:\w*array|tensor|vector|vec!|list|c) ?(?=[([])/i;

const LENGTH = /^\((\d+)\) ?(?=\[)/;

/** numpy's and PyTorch's notes after the values, such as `dtype=int64`. */
const NOTE = /,\s*(?:dtype|device|shape)=(?:[\w.':]+|\(\d+,\))/g;

/** How numpy prints each element of a Python list. */
const SCALAR = /np\.(?:u?int|float)\d+\(([^()]*)\)/g;

/** A pair of brackets round everything, with none inside but further such pairs. */
const BRACKETED = /^([([{][\s([{]*)([^\s()[\]{}][^()[\]{}]*)?([)\]}][\s)\]}]*);?$/;

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

export function unwrap(text: string): Unwrapped {
  const named = text.trim().replace(ASSIGNMENT, '').replace(MAKER, '');
  const length = LENGTH.exec(named)?.[1];
  const list = named.replace(LENGTH, '').replace(NOTE, '').replace(SCALAR, '$1');
  const [, opening = '', body = '', closing = ''] = BRACKETED.exec(list) ?? [];
  const expected = [...opening].reverse().map((bracket) => CLOSERS[bracket] ?? '');
  const matched = opening !== '' && expected.join('') === closing.replace(/\s/g, '');
  // Accounts write -2 as (2), and Uint32Array(2) is two zeros.
  const loneNumber = opening.trim().endsWith('(') && /^[\d.]+(,\d{3})*$/.test(body.trim());
  if (matched && !loneNumber) {
    return { body: body.trim(), bracketed: true, length: length ? Number(length) : undefined };
  }
  return { body: /[()[\]{}]/.test(list) ? list : text.replace(ASSIGNMENT, ''), bracketed: false };
}
