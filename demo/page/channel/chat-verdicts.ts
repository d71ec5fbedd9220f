/** What to say of a chat: what the channel reported and what the page did, but no guess at a cause. */
import { RingkexError } from 'ringkex';
import { hex } from '../../protocol/bytes.mjs';
import type { Verdict } from '../ui/dom.js';
import { duration, inFours, plural } from '../ui/format.js';
import { explain } from './explain.js';

export const WAITING: Verdict = ['idle', 'Waiting for the server…', ''];

export function opened(server: string, id: Uint8Array, milliseconds: number): Verdict {
  const proof = `${server} proved that it holds the pinned key, in ${duration(milliseconds)}.`;
  return ['good', 'Channel open', `${proof} Channel ${inFours(hex(id.subarray(0, 8)))}.`];
}

const unanswered = (messages: number) => `${plural(messages, 'message')} got no reply.`;

export function closed(server: string, serverFirst: boolean, repliesOwed: number): Verdict {
  const how = `${server} ${serverFirst ? 'closed first' : 'closed too'}, and the page has all that it sent.`;
  return repliesOwed
    ? ['warn', 'Closed without a reply', `${how} ${unanswered(repliesOwed)}`]
    : ['idle', 'Closed cleanly', how];
}

const TITLES = new Map([
  ['HANDSHAKE_FAILED', 'Handshake failed'],
  ['DECRYPTION_FAILED', 'Record rejected'],
  ['ABORTED', 'Channel aborted'],
]);

/** What the page knows by itself. */
interface Known {
  wrongKey: boolean;
  wasOpen: boolean;
  wasCut: boolean;
  alteredMessage: boolean;
  repliesOwed: number;
}

export function failed(error: unknown, page: Known): Verdict {
  const title = error instanceof RingkexError ? TITLES.get(error.code) : undefined;
  const facts = [
    explain(error),
    page.wrongKey && 'The page pinned a key that is not the server’s.',
    page.alteredMessage && 'The page altered a message, but cannot tell whether it arrived.',
    page.repliesOwed && unanswered(page.repliesOwed),
  ];
  const otherwise = page.wasCut
    ? 'Connection cut'
    : page.wasOpen
      ? 'Connection lost'
      : 'No connection';
  return ['bad', title ?? otherwise, facts.filter(Boolean).join(' ')];
}
