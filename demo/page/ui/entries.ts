/** One entry of a transcript: something that crossed the wire, and the text that it held. */
import { splitReply } from '../../protocol/text.mjs';
import { element } from './dom.js';

export type Party = 'page' | 'server';

/** A text of more characters or lines than this scrolls in a box of its own. */
const isLong = (text: string) => text.length > 200 || text.split('\n').length > 5;

function typed(text: string): HTMLElement {
  const box = isLong(text) ? { className: 'typed long', tabIndex: 0 } : { className: 'typed' };
  return element('p', { dir: 'auto', ...box }, text);
}

export function entry(party: Party, heading: string, wire: string, text?: string) {
  // The server's English stands apart from the visitor's text, which may run right to left.
  const [lead, rest] = party === 'server' && text ? splitReply(text) : ['', text];
  return element(
    'div',
    { className: `entry ${party}` },
    element('small', {}, heading),
    ...(lead ? [element('p', {}, lead)] : []),
    ...(rest ? [typed(rest)] : []),
    element('code', {}, wire),
  );
}
