/** The other party: the Node server, or on a static host the same protocol code, run in the page. */
import { type Backend, backend, type Kem, type PublicKey, xwing } from 'ringkex';
import type { WebSocketLike } from 'ringkex/channel';
import type { OwnBytes } from '../../protocol/bytes.mjs';
import { answerChat } from '../../protocol/chat.mjs';
import { answerExchange } from '../../protocol/exchange.mjs';
import { answerRequest } from '../../protocol/messages.mjs';
import { localSockets } from './local-sockets.js';
import { DAMAGED, request } from './requests.js';

export interface Peer {
  remote: boolean;
  backend: Backend;
  publicKey: PublicKey;
  exchange(kem: Kem, publicKey: OwnBytes): ReturnType<typeof answerExchange>;
  send(request: OwnBytes): Promise<OwnBytes>;
  openSocket(): WebSocketLike;
}

async function exchangeRemotely(kem: Kem, publicKey: OwnBytes) {
  const { bytes, headers } = await request(`exchange/${kem.name}`, publicKey);
  const fingerprint = headers.get('secret-fingerprint') ?? '';
  if (bytes.length !== kem.sizes.ciphertext || !/^[\da-f]{32}$/.test(fingerprint)) {
    throw new Error(DAMAGED);
  }
  const milliseconds = Number(headers.get('server-timing')?.match(/encapsulate;dur=([\d.]+)/)?.[1]);
  return { ciphertext: bytes, fingerprint, milliseconds };
}

export function remotePeer(backend: Backend, publicKey: PublicKey): Peer {
  return {
    remote: true,
    backend,
    publicKey,
    exchange: exchangeRemotely,
    send: async (sealed) => (await request('message', sealed)).bytes,
    openSocket: () => new WebSocket(new URL('channel', location.href).href.replace('http', 'ws')),
  };
}

export function localPeer(): Peer {
  const { publicKey, privateKey } = xwing.generateKeyPair();
  return {
    remote: false,
    backend: backend(),
    publicKey,
    exchange: answerExchange,
    send: (sealed) => answerRequest(privateKey, sealed),
    openSocket() {
      const [near, far] = localSockets();
      void answerChat(far, privateKey);
      return near;
    },
  };
}
