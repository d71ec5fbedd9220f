/** Reads the numbers that people type or paste. */

const MAX_DIGITS = 100;

/** Text copied from a paper or a word processor has minus signs and dashes for hyphens. */
const withHyphens = (text: string) => text.replace(/[\u2010-\u2015\u2212]/g, '-');

const quoted = (text: string) => `“${text.length > 24 ? `${text.slice(0, 24)}…` : text}”`;

/** Integers between commas, spaces, semicolons, line breaks or brackets of any kind. */
export function parseList(text: string): bigint[] {
  const entries = withHyphens(text)
    .replace(/([+-])[ \t]+/g, '$1')
    .split(/[\s,;()[\]{}]+/)
    .filter(Boolean);
  return entries.map((entry, index) => {
    const [, sign, digits] = /^([+-]?)(0x[\da-f]+|\d+)n?$/i.exec(entry) ?? [];
    const which = `Entry ${index + 1}, ${quoted(entry)},`;
    if (!digits) throw new Error(`${which} is not an integer. Write a list such as 3, -1, 0, 4.`);
    if (digits.length > MAX_DIGITS) throw new Error(`${which} has over ${MAX_DIGITS} digits.`);
    return sign === '-' ? -BigInt(digits) : BigInt(digits);
  });
}

/** One integer, perhaps with its thousands marked, or a sum of powers such as 2^64 - 2^32 + 1. */
export function parseParameter(name: string, text: string): bigint {
  const compact = withHyphens(text)
    .replace(/(?<=\d)[,_ ](?=\d{3}(?!\d))/g, '')
    .replace(/\s*(\*\*|\^)\s*/g, '^');
  let sum = 0n;
  for (const term of compact.split(/(?=[+-])/)) {
    const [, sign, base, power = '1'] =
      /^\s*([+-]?)\s*(\d{1,30})(?:\^(\d{1,2}))?\s*$/.exec(term) ?? [];
    if (!base) {
      const got = text.trim() ? quoted(text) : 'nothing';
      throw new Error(`${name} must be an integer such as 256 or 2^16 + 1, got ${got}.`);
    }
    sum += (sign === '-' ? -1n : 1n) * BigInt(base) ** BigInt(power);
  }
  return sum;
}
