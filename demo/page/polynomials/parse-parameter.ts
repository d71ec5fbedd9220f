/** Reads n or q: one integer, perhaps with its thousands marked, or a sum such as 3*2^12 + 1. */
import { count, quoted } from '../ui/format.js';

/** Together, these keep every value quick to work out. */
const MAX_CHARACTERS = 1000;
const MAX_POWER_BITS = 4096;

const WITH_THOUSANDS = /(?<![\w^])\d{1,3}([,\s]\d{3})+(?!\d)/g;

/** An integer without a sign, as programs write it: 1000, 1_000, 0x3e8, 0b11 or 17n. */
function readLiteral(text: string): bigint | undefined {
  const digits = text.replace(/(?<=[\da-f])_(?=[\da-f])|n$/gi, '');
  return /^(0x[\da-f]+|0b[01]+|\d+)$/i.test(digits) ? BigInt(digits) : undefined;
}

/** The value may be at most 2^maxBits. */
export function parseParameter(name: string, text: string, maxBits: number): bigint {
  function refuse(expected = 'an integer such as 256, 0x3001 or 3*2^12 + 1'): never {
    throw new Error(`${name} must be ${expected}, got ${text.trim() ? quoted(text) : 'nothing'}.`);
  }
  const tooLarge = () => refuse(`at most 2^${maxBits} on this page`);

  function power(factor: string): bigint {
    const [, digits = '', exponent = '1'] = /^(\w+)(?:\^(\d+)n?)?$/.exec(factor.trim()) ?? [];
    const base = readLiteral(digits) ?? refuse();
    if ((base.toString(2).length - 1) * Number(exponent) > MAX_POWER_BITS) tooLarge();
    return base ** BigInt(exponent);
  }

  if (text.length > MAX_CHARACTERS) refuse(`at most ${count(MAX_CHARACTERS)} characters long`);
  const terms = text
    // Text copied from a paper has minus signs and dashes for hyphens.
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .trim()
    .replace(/\s*(\*\*|\^)\s*/g, '^')
    .replace(WITH_THOUSANDS, (number) => number.replace(/\D/g, ''))
    .split(/(?=[+-])/);
  let sum = 0n;
  for (const term of terms) {
    const factors = term.replace(/^[+-]/, '').split(/[*×·⋅]/);
    sum += factors.map(power).reduce((x, y) => x * y, term.startsWith('-') ? -1n : 1n);
  }
  return sum > 2n ** BigInt(maxBits) ? tooLarge() : sum;
}
