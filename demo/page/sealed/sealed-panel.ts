/** The sealed message panel. */
import type { PublicKey } from 'ringkex';
import { hex } from '../../protocol/bytes.mjs';
import { NONCE_BYTES, sealRequest } from '../../protocol/messages.mjs';
import { byId, element, isInView, onSubmit, reveal, setText } from '../ui/dom.js';
import { entry } from '../ui/entries.js';
import { findPeer, onNewPeer } from '../peer/find-peer.js';
import { duration, firstBytes, reasonOf, size } from '../ui/format.js';
import { startMessageField } from '../ui/message-field.js';
import type { Peer } from '../peer/peer.js';
import { DAMAGED } from '../peer/requests.js';

type Sealed = Awaited<ReturnType<typeof sealRequest>>;

/** A request that got its reply, with the key that it was sealed to and the entries that show it. */
interface Answered {
  sealed: Sealed;
  key: PublicKey;
  entries: HTMLElement[];
}

async function send(peer: Peer, sealed: Sealed, heading: string): Promise<Answered> {
  const { request, openReply } = sealed;
  const start = performance.now();
  const reply = await peer.send(request);
  const time = duration(performance.now() - start);
  const text = await openReply(reply).catch((cause) => {
    throw new Error(DAMAGED, { cause });
  });
  const nonce = hex(reply.subarray(0, NONCE_BYTES));
  const entries = [
    entry('page', `${heading} · ${size(request)}`, firstBytes(request)),
    entry('server', `Reply, decrypted · ${size(reply)} · ${time}`, `nonce ${nonce}`, text),
  ];
  return { sealed, key: peer.publicKey, entries };
}

export function startMessages(): void {
  const transcript = byId('transcript');
  const replay = byId<HTMLButtonElement>('replay');
  const readMessage = startMessageField('message');
  let last: Answered | undefined;
  let latest = 0;
  let keyChanged = false;

  /** Replaces the transcript with the outcome of `action`, below the entries that are `kept`. */
  async function attempt(action: (peer: Peer) => Promise<Answered>, kept: HTMLElement[] = []) {
    const turn = ++latest;
    const waiting = element('p', { className: 'empty' }, 'Waiting for the server…');
    setText('message-error', '');
    transcript.replaceChildren(waiting);
    reveal(waiting);
    const outcome = await findPeer().then(action).catch(reasonOf);
    if (turn !== latest) return;
    const watched = isInView(waiting);
    if (typeof outcome === 'string') {
      waiting.textContent = 'No reply.';
      setText('message-error', outcome);
      if (watched) reveal(byId('message-error'));
      return;
    }
    const news = 'The server has a new key. The page fetched it, and sealed this message to it.';
    const notices = keyChanged ? [element('p', { className: 'notice' }, news)] : [];
    transcript.replaceChildren(...notices, ...kept, ...outcome.entries);
    keyChanged = false;
    last = outcome;
    replay.disabled = false;
    if (watched) reveal(transcript.lastElementChild!);
  }

  onNewPeer((peer, previous) => {
    if (previous && !previous.publicKey.equals(peer.publicKey)) keyChanged = true;
  });

  onSubmit('message-form', () => {
    const text = readMessage();
    last = undefined;
    replay.disabled = true;
    if (text === undefined) {
      latest++;
      transcript.replaceChildren(element('p', { className: 'empty' }, 'Nothing was sent.'));
      return setText('message-error', 'That message was over the limit shown above.');
    }
    return attempt(async (peer) =>
      send(peer, await sealRequest(peer.publicKey, text), 'Sealed request'),
    );
  });

  replay.addEventListener('click', () => {
    const { sealed, key, entries } = last!;
    void attempt((peer) => {
      if (peer.publicKey.equals(key)) return send(peer, sealed, 'The same request again');
      throw new Error('The server has a new key, which cannot open that request. Seal a new one.');
    }, entries);
  });
}
