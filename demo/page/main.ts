import { startChat } from './channel/chat-panel.js';
import { startFiles } from './channel/file-panel.js';
import { setText } from './ui/dom.js';
import { startExchange } from './exchange/exchange-panel.js';
import { onNewPeer } from './peer/find-peer.js';
import { reasonOf } from './ui/format.js';
import { loadLibrary } from './library.js';
import { startMessages } from './sealed/sealed-panel.js';
import { startPolynomials } from './polynomials/polynomials-panel.js';
import { startRace } from './race/race-panel.js';

try {
  if (!isSecureContext) {
    setText(
      'page-error',
      'The exchange needs WebCrypto: serve this page over HTTPS or from localhost.',
    );
  }
  await loadLibrary();
  onNewPeer(({ remote }) => {
    for (const notice of document.querySelectorAll<HTMLElement>('.alone')) notice.hidden = remote;
  });
  // No panel waits for the server to start, so those that do not need it work without it.
  startPolynomials();
  startRace();
  startMessages();
  startChat();
  startFiles();
  startExchange();
} catch (error) {
  setText('page-error', `The demo could not start: ${reasonOf(error)}`);
}
