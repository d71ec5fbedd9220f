/** A sealed request or its replay, as entries for the transcript. */
import type { PublicKey } from 'ringkex';
import type { OwnBytes } from '../../protocol/bytes.mjs';
import { sealMessage } from '../../protocol/messages.mjs';
import type { Peer } from '../peer/peer.js';
import { DAMAGED } from '../peer/requests.js';
import { element } from '../ui/dom.js';
import { entry } from '../ui/entries.js';
import { duration, firstBytes, size } from '../ui/format.js';

/** A request that got its reply, with the key that it was sealed to and the entries that show it. */
export interface Answered {
  request: OwnBytes;
  key: PublicKey;
  entries: HTMLElement[];
}

export async function send(peer: Peer, text: string): Promise<Answered> {
  const { sealed, openResponse, destroy } = await sealMessage(peer.publicKey, text);
  try {
    const start = performance.now();
    const reply = await peer.send(sealed);
    const heading = `Reply, decrypted · ${size(reply)} · ${duration(performance.now() - start)}`;
    const opened = await openResponse(reply).catch((cause) => {
      throw new Error(DAMAGED, { cause });
    });
    const entries = [
      entry('page', `Sealed request · ${size(sealed)}`, firstBytes(sealed)),
      entry('server', heading, firstBytes(reply), new TextDecoder().decode(opened)),
    ];
    return { request: sealed, key: peer.publicKey, entries };
  } finally {
    destroy();
  }
}

/** The first request's entries, and then the replay's. */
export async function replay(peer: Peer, first: Answered): Promise<HTMLElement[]> {
  const { request, key, entries } = first;
  if (!peer.publicKey.equals(key)) {
    throw new Error('The server has a new key, which cannot open that request. Seal a new one.');
  }
  const reply = await peer.send(request);
  const why =
    'The page wiped its secret when it opened the first reply, so it cannot open this one.';
  return [
    ...entries,
    entry('page', `The same request again · ${size(request)}`, firstBytes(request)),
    entry('server', `Reply, not opened · ${size(reply)}`, firstBytes(reply)),
    element('p', { className: 'hint' }, why),
  ];
}
