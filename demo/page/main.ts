import { startChannel } from './channel.js';
import { byId, setText } from './dom.js';
import { startExchange } from './exchange.js';
import { onNewPeer } from './find-peer.js';
import { reasonOf } from './format.js';
import { loadLibrary } from './library.js';
import { startMessages } from './message.js';
import { startPolynomials } from './polynomials.js';
import { startRace } from './race.js';

try {
  if (!isSecureContext) {
    setText(
      'page-error',
      'The exchange needs WebCrypto: serve this page over HTTPS or from localhost.',
    );
  }
  await loadLibrary();
  onNewPeer((peer) => (byId('alone').hidden = peer.remote));
  // No panel waits for the server to start, so those that do not need it work without it.
  startPolynomials();
  startRace();
  startMessages();
  startChannel();
  startExchange();
} catch (error) {
  setText('page-error', `The demo could not start: ${reasonOf(error)}`);
}
