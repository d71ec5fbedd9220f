/** The card with the chat: its keys, its buttons and its verdict. */
import { type PublicKey, xwing } from 'ringkex';
import { fingerprint } from 'ringkex/keys';
import { findPeer, onNewPeer } from '../peer/find-peer.js';
import { byId, onPress, onSubmit, setEnabled, setText, showVerdict } from '../ui/dom.js';
import type { Verdict } from '../ui/dom.js';
import type { Party } from '../ui/entries.js';
import { reasonOf } from '../ui/format.js';
import { startMessageField } from '../ui/message-field.js';
import { clearLog, logFrame, scrollLogToEnd } from './chat-log.js';
import { WAITING } from './chat-verdicts.js';
import { type ChatView, Conversation, type Stage } from './conversation.js';

/** The stages in which each button works. Connect always does, and starts afresh. */
const BUTTONS: Record<string, Stage[]> = {
  'chat-send': ['open'],
  'alter-page': ['open'],
  'alter-server': ['open'],
  'chat-close': ['open'],
  'chat-cut': ['open', 'closing'],
};

function showState(stage: Stage, verdict: Verdict): void {
  for (const [id, stages] of Object.entries(BUTTONS)) setEnabled(id, stages.includes(stage));
  showVerdict(byId('chat-verdict'), verdict);
  // A longer verdict takes its room from the log.
  scrollLogToEnd();
}

function strangersKey(): PublicKey {
  const { publicKey, privateKey } = xwing.generateKeyPair();
  privateKey.destroy();
  return publicKey;
}

export function startChat(): void {
  const wrongKey = byId<HTMLInputElement>('wrong-key');
  const readMessage = startMessageField('chat-message');
  let chat: Conversation | undefined;
  let latest = 0;

  /** Drops the connection and all that is shown of it. Returns a view that only the next one can use. */
  function reset(stage: Stage, verdict: Verdict): ChatView & { isCurrent(): boolean } {
    const turn = ++latest;
    const isCurrent = () => turn === latest;
    chat?.cut();
    chat = undefined;
    setText('pinned-key', 'None yet');
    clearLog();
    showState(stage, verdict);
    return {
      isCurrent,
      frame: (...args) => isCurrent() && logFrame(...args),
      state: (...args) => isCurrent() && showState(...args),
    };
  }

  async function connect(): Promise<void> {
    const view = reset('connecting', WAITING);
    try {
      const peer = await findPeer();
      if (!view.isCurrent()) return;
      const pinned = wrongKey.checked ? strangersKey() : peer.publicKey;
      setText('pinned-key', fingerprint(pinned));
      chat = new Conversation(peer, pinned, view);
      await chat.run();
    } catch (error) {
      view.state('ended', ['bad', 'No connection', reasonOf(error)]);
    }
  }

  function send(alter?: Party): void {
    const text = readMessage();
    if (text !== undefined) chat?.send(text, alter);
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
  onPress('chat-send', () => send());
  onPress('alter-page', () => send('page'));
  onPress('alter-server', () => send('server'));
  onPress('chat-cut', () => chat?.cut());
  onPress('chat-close', () => chat?.close());
  reset('ended', ['idle', 'Not connected', 'Connect to see the handshake.']);
}
