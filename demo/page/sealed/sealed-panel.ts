/** The card for a sealed message. */
import { findPeer, onNewPeer } from '../peer/find-peer.js';
import type { Peer } from '../peer/peer.js';
import { byId, element, onPress, onSubmit, setEnabled, setText } from '../ui/dom.js';
import { reasonOf } from '../ui/format.js';
import { startMessageField } from '../ui/message-field.js';
import { type Answered, replay, send } from './sealed-run.js';

const NEW_KEY = 'The server has a new key. The page fetched it, and sealed this message to it.';

export function startMessages(): void {
  const transcript = byId('transcript');
  const readMessage = startMessageField('message');
  let last: Answered | undefined;
  let latest = 0;
  let keyChanged = false;

  /** Clears what is shown, and drops the outcome of any action that is still under way. */
  function reset(note: string, problem = ''): number {
    transcript.replaceChildren(element('p', { className: 'empty' }, note));
    setText('message-error', problem);
    return ++latest;
  }

  async function attempt<Outcome>(
    action: (peer: Peer) => Promise<Outcome>,
    show: (outcome: Outcome) => void,
  ) {
    const turn = reset('Waiting for the server…');
    try {
      const outcome = await action(await findPeer());
      if (turn === latest) show(outcome);
    } catch (error) {
      if (turn === latest) reset('No reply.', reasonOf(error));
    }
  }

  function showAnswer(answered: Answered): void {
    const notices = keyChanged ? [element('p', { className: 'notice' }, NEW_KEY)] : [];
    transcript.replaceChildren(...notices, ...answered.entries);
    keyChanged = false;
    last = answered;
    setEnabled('replay', true);
  }

  onNewPeer((peer, previous) => {
    if (previous && !previous.publicKey.equals(peer.publicKey)) keyChanged = true;
  });

  onSubmit('message-form', () => {
    const text = readMessage();
    setEnabled('replay', false);
    if (text === undefined) reset('Nothing was sent.');
    else void attempt((peer) => send(peer, text), showAnswer);
  });

  onPress('replay', () =>
    attempt(
      (peer) => replay(peer, last!),
      (entries) => transcript.replaceChildren(...entries),
    ),
  );
}
