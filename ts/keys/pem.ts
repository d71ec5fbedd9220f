/** PEM (RFC 7468), read as leniently as is safe: nothing that is skipped can be part of the key. */
import { type OwnBytes, concat, fromText, wipeAfter } from '../concat.js';
import type { RingkexError } from '../check/errors.js';
import { quote } from '../check/options.js';
import {
  HOW_TO_CONVERT,
  certificate,
  encrypted,
  malformed,
  notEncrypted,
  otherAlgorithm,
  otherType,
} from './algorithms.js';
import { STANDARD, decodeBase64, encodeBase64, toText } from './base64.js';

export const LABELS = {
  public: 'PUBLIC KEY',
  private: 'PRIVATE KEY',
  encrypted: 'ENCRYPTED PRIVATE KEY',
};
type Content = keyof typeof LABELS;
const WIDTH = 64;

export interface Block {
  label: string;
  /** The body's place in the text. There is no `end` without a matching END line. */
  start: number;
  end?: number;
}

/** A text, its layout (see `layoutOf`), and the blocks in it, of which there is at least one. */
export interface Pem {
  text: Uint8Array;
  layout: string;
  blocks: Block[];
}

export function findBlocks(text: Uint8Array, layout: string): Block[] {
  const blocks: Block[] = [];
  for (const { 0: line, index } of layout.matchAll(/-----(?:AAAAA|AAA) [A .]{1,40}-----/g)) {
    const words = toText(text.subarray(index + 5, index + line.length - 5));
    const last = blocks[blocks.length - 1];
    if (words.startsWith('BEGIN '))
      blocks.push({ label: words.slice(6), start: index + line.length });
    else if (last && words === `END ${last.label}`) last.end ??= index;
  }
  return blocks;
}

/** Says what a file holds instead of the wanted key. It names a key in preference to a certificate. */
function explain(labels: string[], wanted: Content): RingkexError {
  const label = labels.find((name) => name.endsWith(' KEY')) ?? labels[0]!;
  if (wanted === 'private' && labels.includes(LABELS.encrypted)) return encrypted();
  if (wanted === 'encrypted' && labels.includes(LABELS.private)) return notEncrypted();
  if (Object.values(LABELS).includes(label)) {
    return otherType(wanted === 'public' ? 'public' : 'private');
  }
  if (wanted !== 'public' && label.endsWith('CERTIFICATE')) return certificate();
  const kind = /^(RSA|EC|DSA|OPENSSH) P\w+ KEY$/.exec(label)?.[1];
  if (kind) return otherAlgorithm(`${kind === 'DSA' ? 'a' : 'an'} ${kind} key`);
  return malformed(`expected a PEM block labelled '${LABELS[wanted]}', got ${quote(label)}`);
}

/**
 * In order: digits; padding; white space, no-break spaces in Latin-1 and UTF-8 included; backslashes
 * and the letter that they may escape; anything else.
 */
const TOKENS = /(A+)|(=)|(?:\s|\xc2\xa0)|\\+(A)?|([^])/g;

export function decodeBlock({ text, layout }: Pem, { label, start, end }: Block): OwnBytes {
  if (end === undefined) {
    throw malformed(
      `the line -----END ${label}----- is missing (cut short, or an unquoted value of several lines?)`,
    );
  }
  const body = layout.slice(start, end);
  // The layout of "Proc-Type: 4,ENCRYPTED".
  if (body.includes('AAAA-AAAA: A,AAAAAAAAA')) {
    throw malformed(`the key is encrypted by PEM's legacy Proc-Type scheme (${HOW_TO_CONVERT})`);
  }
  return wipeAfter(new Uint8Array(body.length), (digits) => {
    let count = 0;
    let padding = 0;
    for (const { 0: token, 1: run, 2: pad, 3: escaped, 4: other, index } of body.matchAll(TOKENS)) {
      const after = start + index + token.length;
      const letter = escaped && toText(text.subarray(after - 1, after));
      if (pad) padding++;
      // JSON encoders may write a slash as \/.
      const size = run?.length ?? (letter === '/' ? 1 : 0);
      if (other || (letter && !'nrt/'.includes(letter)) || (size && padding) || padding > 2) {
        const line = layout.slice(0, after).split('\n').length;
        throw malformed(
          `line ${line} of the PEM text has a character that does not belong in base64`,
        );
      }
      digits.set(text.subarray(after - size, after), count);
      count += size;
    }
    if (count === 0) throw malformed('the PEM block is empty');
    if (count % 4 === 1 || (padding && (count + padding) % 4)) {
      throw malformed("the PEM block's base64 has lost or gained characters");
    }
    return decodeBase64(digits.subarray(0, count), STANDARD);
  });
}

/** Reads the DER of the one block that holds what is wanted. Other blocks are passed over. */
export function readPem<T>(pem: Pem, wanted: Content, readDer: (der: Uint8Array) => T): T {
  const label = LABELS[wanted];
  const [block, ...more] = pem.blocks.filter((candidate) => candidate.label === label);
  if (!block) {
    const labels = pem.blocks.map((other) => other.label);
    throw explain(labels, wanted);
  }
  if (more.length) {
    throw malformed(
      `expected one ${label} block, got ${more.length + 1}: pass only the one to use`,
    );
  }
  return wipeAfter(decodeBlock(pem, block), readDer);
}

export function writePem(type: Content, der: Uint8Array): string {
  return wipeAfter(encodeBase64(der, STANDARD), (digits) => {
    const parts: Uint8Array[] = [fromText(`-----BEGIN ${LABELS[type]}-----`)];
    for (let at = 0; at < digits.length; at += WIDTH) {
      parts.push(fromText('\n'), digits.subarray(at, at + WIDTH));
    }
    parts.push(fromText(`${'='.repeat(-digits.length & 3)}\n-----END ${LABELS[type]}-----\n`));
    return wipeAfter(concat(...parts), toText);
  });
}
