/** What the readers of lists and of parameters share. */

/** Text copied from a paper or a word processor has minus signs and dashes for hyphens. */
export const withHyphens = (text: string): string => text.replace(/[\u2010-\u2015\u2212]/g, '-');

/** The start of some typed text, for a message. */
export function quoted(text: string): string {
  const start = text.replace(/^(.{24}).+/su, '$1…');
  // These marks isolate right-to-left text, which would otherwise reorder the sentence round it.
  return /[\u0590-\u08ff\u202a-\u202e]/.test(start) ? `“\u2068${start}\u2069”` : `“${start}”`;
}

/** An integer without a sign, as programs write it: 1000, 1_000, 0x3e8, 0b11 or 17n. */
export function readLiteral(text: string): bigint | undefined {
  const digits = text.replace(/(?<=[\da-f])_(?=[\da-f])|n$/gi, '');
  return /^(0x[\da-f]+|0b[01]+|\d+)$/i.test(digits) ? BigInt(digits) : undefined;
}
