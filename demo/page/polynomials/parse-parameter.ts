/** Reads n or q. */
import { quoted, readLiteral, withHyphens } from './typed-text.js';

/** With exponents of two digits, this keeps every value quick to work out. */
const MAX_CHARACTERS = 200;

const WITH_THOUSANDS = /(?<![\w^])\d{1,3}([,\s]\d{3})+(?!\d)/g;

/** One integer, perhaps with its thousands marked, or a sum of products such as 3*2^12 + 1. */
export function parseParameter(name: string, text: string): bigint {
  function refuse(): never {
    const got = text.trim() ? quoted(text) : 'nothing';
    throw new Error(`${name} must be an integer such as 256, 0x3001 or 3*2^12 + 1, got ${got}.`);
  }

  function power(factor: string): bigint {
    const [, base = '', exponent = '1'] = /^(\w+)(?:\^(\d\d?)n?)?$/.exec(factor.trim()) ?? [];
    return (readLiteral(base) ?? refuse()) ** BigInt(exponent);
  }

  if (text.length > MAX_CHARACTERS) refuse();
  const terms = withHyphens(text)
    .trim()
    .replace(/\s*(\*\*|\^)\s*/g, '^')
    .replace(WITH_THOUSANDS, (number) => number.replace(/\D/g, ''))
    .split(/(?=[+-])/);
  let sum = 0n;
  for (const term of terms) {
    const factors = term.replace(/^[+-]/, '').split(/[*×·⋅]/);
    sum += factors.map(power).reduce((x, y) => x * y, term.startsWith('-') ? -1n : 1n);
  }
  return sum;
}
