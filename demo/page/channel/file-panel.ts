/** The card that sends a file. */
import { type Source, upload } from '../../protocol/upload-client.mjs';
import { findPeer } from '../peer/find-peer.js';
import { nameOf } from '../peer/peer.js';
import { CHANNEL_TIMEOUTS } from '../peer/requests.js';
import { byId, onPress, setEnabled, showVerdict, type Verdict } from '../ui/dom.js';
import { plural } from '../ui/format.js';
import { explain } from './explain.js';
import { startProgress } from './file-progress.js';
import { fileSource, randomSource } from './file-sources.js';

const MADE_BYTES = 200e6;

function showState(sending: boolean, verdict: Verdict): void {
  setEnabled('file-make', !sending);
  setEnabled('file-pick', !sending);
  setEnabled('file-cancel', sending);
  showVerdict(byId('file-verdict'), verdict);
}

/** Resolves only if the file is known to have arrived whole. */
async function deliver(
  source: Source,
  signal: AbortSignal,
  onProgress: (sent: number, read: number) => void,
): Promise<Verdict> {
  const peer = await findPeer();
  const options = { serverKey: peer.publicKey, ...CHANNEL_TIMEOUTS };
  const isSlow = () => byId<HTMLInputElement>('file-slow').checked;
  const crc = await upload(peer.openSocket('upload'), options, source, {
    signal,
    isSlow,
    onProgress,
  });
  const checksum = `Both sides got the CRC-32 ${crc.toString(16).padStart(8, '0')}.`;
  return ['good', 'Complete', `${nameOf(peer)} read ${plural(source.size, 'byte')}. ${checksum}`];
}

export function startFiles(): void {
  const picker = byId<HTMLInputElement>('file');
  let cancel: (() => void) | undefined;

  function send(name: string, source: Source): void {
    cancel?.();
    const running = new AbortController();
    const progress = startProgress(name, source.size);
    // The first outcome stands, so nothing that arrives after a cancellation is shown.
    function end(verdict: Verdict): void {
      if (running.signal.aborted) return;
      running.abort();
      progress.end(verdict[0] === 'good');
      showState(false, verdict);
    }
    cancel = () => end(['warn', 'Cancelled', 'The page stopped before the upload was confirmed.']);
    showState(true, ['idle', 'Sending…', '']);
    deliver(source, running.signal, progress.update).then(end, (error) =>
      end(['bad', 'Upload failed', explain(error)]),
    );
  }

  onPress('file-make', () => send('Random bytes', randomSource(MADE_BYTES)));
  onPress('file-pick', () => picker.click());
  onPress('file-cancel', () => cancel?.());
  picker.addEventListener('change', () => {
    const file = picker.files?.[0];
    if (file) send(file.name, fileSource(file));
    // Otherwise picking the same file again would be no change.
    picker.value = '';
  });
  showState(false, ['idle', 'No file yet', 'Pick one, or let the page make one.']);
}
