/** Asks who the other party is before each action, since a server can restart with another key. */
import { xwing } from 'ringkex';
import { importPublicKey } from 'ringkex/keys';
import { backendName, isBackend } from '../ui/backend-name.js';
import { localPeer } from './local-peer.js';
import type { Peer } from './peer.js';
import { remotePeer } from './remote-peer.js';
import { request, StatusError } from './requests.js';

type Listener = (peer: Peer, previous?: Peer) => void;

const listeners: Listener[] = [];
let known: Peer | undefined;
let asking: Promise<Peer> | undefined;

function readDescription(bytes: Uint8Array): Peer {
  try {
    const about = JSON.parse(new TextDecoder().decode(bytes));
    // This is the file that the build leaves for a static host.
    if (about === null) return localPeer();
    if (!isBackend(about.backend)) throw new Error('an unknown backend');
    const publicKey = importPublicKey(about.publicKey, { kem: xwing });
    return remotePeer(backendName(about.backend, about.arch), publicKey);
  } catch (cause) {
    throw new Error('What came back is not the server’s key. It was damaged, or is another page.', {
      cause,
    });
  }
}

async function ask(): Promise<Peer> {
  const found = await request('server.json').then(
    ({ bytes }) => readDescription(bytes),
    (error) => {
      // A static host may lack the file. A server that has answered before is no static host.
      if (!known && error instanceof StatusError && error.status === 404) return localPeer();
      throw error;
    },
  );
  const previous = known;
  if (previous?.backend === found.backend && previous.publicKey.equals(found.publicKey)) {
    return previous;
  }
  known = found;
  for (const listener of listeners) listener(found, previous);
  return found;
}

/** The same object for as long as nothing changes. Callers who ask at once share one request. */
export async function findPeer(): Promise<Peer> {
  if (known && !known.remote) return known;
  asking ??= ask().finally(() => (asking = undefined));
  return asking;
}

/** Calls `listener` when the other party is first found, and when its key or backend changes. */
export function onNewPeer(listener: Listener): void {
  listeners.push(listener);
}
