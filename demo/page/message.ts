/** The sealed message panel. */
import { hex } from '../protocol/bytes.mjs';
import { NONCE_BYTES, sealRequest } from '../protocol/messages.mjs';
import { byId, element, onSubmit, setText } from './dom.js';
import { duration, reasonOf, size } from './format.js';
import type { Peer } from './peer.js';

type Sealed = Awaited<ReturnType<typeof sealRequest>>;

const KEPT_ENTRIES = 4;

function entry(party: 'page' | 'server', heading: string, wire: string, text?: string) {
  return element(
    'div',
    { className: `entry ${party}` },
    element('small', {}, heading),
    ...(text === undefined ? [] : [element('p', {}, text)]),
    element('code', {}, wire),
  );
}

export function startMessages(peer: Peer): void {
  const transcript = byId('transcript');
  const replay = byId<HTMLButtonElement>('replay');
  let last: Sealed | undefined;

  async function send({ request, openReply }: Sealed, heading: string): Promise<void> {
    const start = performance.now();
    const reply = await peer.send(request);
    const time = duration(performance.now() - start);
    const text = await openReply(reply);
    const nonce = hex(reply.subarray(0, NONCE_BYTES));
    transcript.querySelector('.empty')?.remove();
    transcript.append(
      entry('page', `${heading} · ${size(request)}`, hex(request.subarray(0, 32))),
      entry('server', `Reply, decrypted · ${size(reply)} · ${time}`, `nonce ${nonce}`, text),
    );
    while (transcript.children.length > KEPT_ENTRIES) transcript.firstElementChild?.remove();
  }

  function attempt(action: () => Promise<void>): void {
    setText('message-error', '');
    action().catch((error) => setText('message-error', reasonOf(error)));
  }

  onSubmit('message-form', () =>
    attempt(async () => {
      last = await sealRequest(peer.publicKey, byId<HTMLTextAreaElement>('message').value);
      replay.disabled = false;
      await send(last, 'Sealed request');
    }),
  );
  replay.addEventListener('click', () => attempt(() => send(last!, 'The same request again')));
}
