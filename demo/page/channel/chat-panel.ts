/** The channel panel. */
import { type PublicKey, xwing } from 'ringkex';
import { fingerprint } from 'ringkex/keys';
import { Chat, type ChatView, type Stage } from './conversation.js';
import { byId, element, isInView, onSubmit, reveal, setText, showVerdict } from '../ui/dom.js';
import type { Verdict } from '../ui/dom.js';
import { entry } from '../ui/entries.js';
import { findPeer, onNewPeer } from '../peer/find-peer.js';
import { firstBytes, reasonOf, size } from '../ui/format.js';
import { startMessageField } from '../ui/message-field.js';
import type { Frame, Party } from './wiretap.js';

const KEPT_ENTRIES = 50;

/** The stages in which each button works. Connect always does, and starts afresh. */
const BUTTONS: Record<string, Stage[]> = {
  'chat-send': ['open'],
  'alter-page': ['open'],
  'alter-server': ['open'],
  'chat-close': ['open'],
  'chat-cut': ['open', 'closing'],
};

function showFrame({ from, bytes, altered }: Frame, heading: string, text?: string): void {
  const log = byId('chat-log');
  const facts = [heading, size(bytes), ...(altered ? ['one bit flipped'] : [])];
  const added = entry(from, facts.join(' · '), firstBytes(bytes), text);
  added.classList.toggle('bad', altered);
  log.querySelector('.empty')?.remove();
  log.append(added);
  if (log.children.length > KEPT_ENTRIES) log.firstElementChild!.remove();
  log.scrollTop = log.scrollHeight;
}

function showState(stage: Stage, verdict: Verdict): void {
  for (const [id, stages] of Object.entries(BUTTONS)) {
    const button = byId<HTMLButtonElement>(id);
    const works = stages.includes(stage);
    // A disabled button would strand the keyboard's focus.
    if (!works && document.activeElement === button)
      byId('chat-connect').focus({ preventScroll: true });
    button.disabled = !works;
  }
  const box = byId('chat-verdict');
  const watched = isInView(box);
  showVerdict(box, verdict);
  if (watched) reveal(box);
}

function strangersKey(): PublicKey {
  const { publicKey, privateKey } = xwing.generateKeyPair();
  privateKey.destroy();
  return publicKey;
}

export function startChannel(): void {
  const wrongKey = byId<HTMLInputElement>('wrong-key');
  const readMessage = startMessageField('chat-message');
  let chat: Chat | undefined;
  let latest = 0;

  /** Drops the connection and all that is shown of it. Returns a view that only the next one can use. */
  function reset(stage: Stage, verdict: Verdict): ChatView & { isCurrent(): boolean } {
    const turn = ++latest;
    const isCurrent = () => turn === latest;
    chat?.cut();
    chat = undefined;
    setText('pinned-key', 'None yet');
    const empty = 'The handshake, and the record of each message, will appear here.';
    byId('chat-log').replaceChildren(element('p', { className: 'empty' }, empty));
    showState(stage, verdict);
    return {
      isCurrent,
      frame: (...args) => isCurrent() && showFrame(...args),
      state: (...args) => isCurrent() && showState(...args),
    };
  }

  async function connect(): Promise<void> {
    const view = reset('connecting', ['idle', 'Waiting for the server…', '']);
    reveal(byId('chat-verdict'));
    try {
      const peer = await findPeer();
      if (!view.isCurrent()) return;
      const pinned = wrongKey.checked ? strangersKey() : peer.publicKey;
      setText('pinned-key', fingerprint(pinned));
      chat = new Chat(peer, pinned, view);
      await chat.run();
    } catch (error) {
      view.state('ended', ['bad', 'No connection', reasonOf(error)]);
    }
  }

  function act(action: (chat: Chat) => void): void {
    if (chat) action(chat);
    reveal(byId('chat-verdict'));
  }

  function send(alter?: Party): void {
    const text = readMessage();
    if (text !== undefined) act((chat) => chat.send(text, alter));
  }

  onNewPeer(({ publicKey }, previous) => {
    setText('server-key', fingerprint(publicKey));
    if (!previous || previous.publicKey.equals(publicKey)) return;
    setText(
      'key-news',
      'The server has a new key, which this page now trusts. A client that had pinned the old one would refuse to connect.',
    );
  });
  onSubmit('connect-form', connect);
  wrongKey.addEventListener('change', connect);
  onSubmit('chat-form', send);
  byId('alter-page').onclick = () => send('page');
  byId('alter-server').onclick = () => send('server');
  byId('chat-cut').onclick = () => act((chat) => chat.cut());
  byId('chat-close').onclick = () => act((chat) => chat.close());
  reset('ended', ['idle', 'Not connected', 'Connect to see the handshake.']);
}
