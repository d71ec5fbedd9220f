import { hex } from '../../protocol/bytes.mjs';

export const count = (value: number | bigint): string =>
  value.toLocaleString('en', { maximumFractionDigits: 0 }).replace('-', '−');

export const plural = (amount: number, noun: string): string =>
  `${count(amount)} ${noun}${amount === 1 ? '' : 's'}`;

export const size = (bytes: Uint8Array): string => `${count(bytes.length)} bytes`;

export const firstBytes = (bytes: Uint8Array): string =>
  hex(bytes.subarray(0, 32)) + (bytes.length > 32 ? '…' : '');

export const inFours = (digits: string): string => digits.replace(/.{4}(?!$)/g, '$& ');

const threeDigits = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

/** In decimal units, as disks and networks are measured. */
export function amount(bytes: number): string {
  if (bytes < 1e3) return plural(Math.round(bytes), 'byte');
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function duration(milliseconds: number): string {
  // A proxy may drop the header that has the server's time.
  if (Number.isNaN(milliseconds)) return 'unknown';
  // Browsers coarsen their clocks, to as much as a millisecond.
  if (milliseconds === 0) return '< 1 tick';
  if (milliseconds < 1) return `${threeDigits(milliseconds * 1000)} µs`;
  return `${threeDigits(milliseconds)} ms`;
}

export const codePoint = (character: string): string =>
  `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;

/** The start of some typed text, for a message. Characters that cannot be seen are named. */
export function quoted(text: string): string {
  const start = text
    .replace(/^(.{24}).+/su, '$1…')
    .replace(/(?! )[\p{C}\p{Z}]/gu, (unseen) => `⟨${unseen === '\t' ? 'tab' : codePoint(unseen)}⟩`);
  // These marks isolate right-to-left text, which would otherwise reorder the sentence round it.
  return /[\u0590-\u08ff]/.test(start) ? `“\u2068${start}\u2069”` : `“${start}”`;
}

export const reasonOf = (error: unknown): string =>
  error instanceof Error ? error.message || error.name : String(error);
