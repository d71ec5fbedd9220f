/** The list of the frames that crossed the wire. */
import { byId, element } from '../ui/dom.js';
import { entry } from '../ui/entries.js';
import { firstBytes, size } from '../ui/format.js';
import type { Frame } from './records.js';

const KEPT_ENTRIES = 50;

export function clearLog(): void {
  const empty = 'The handshake, and the record of each message, will appear here.';
  byId('chat-log').replaceChildren(element('p', { className: 'empty' }, empty));
}

export function scrollLogToEnd(): void {
  const log = byId('chat-log');
  log.scrollTop = log.scrollHeight;
}

export function logFrame({ from, bytes, altered }: Frame, heading: string, text?: string): void {
  const log = byId('chat-log');
  const facts = [heading, size(bytes), ...(altered ? ['one bit flipped'] : [])];
  const added = entry(from, facts.join(' · '), firstBytes(bytes), text);
  added.classList.toggle('bad', altered);
  log.querySelector('.empty')?.remove();
  log.append(added);
  if (log.children.length > KEPT_ENTRIES) log.firstElementChild!.remove();
  scrollLogToEnd();
}
