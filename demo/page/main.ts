import { byId, setText } from './dom.js';
import { startExchange } from './exchange.js';
import { reasonOf } from './format.js';
import { loadLibrary } from './library.js';
import { startMessages } from './message.js';
import { findPeer } from './peer.js';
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
  const peer = await findPeer();
  byId('alone').hidden = peer.remote;
  startMessages(peer);
  startRace();
  // The first exchange is timed before a worker starts to compete with it.
  await startExchange(peer);
  startPolynomials();
} catch (error) {
  setText('page-error', `The demo could not start: ${reasonOf(error)}`);
}
