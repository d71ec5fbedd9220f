/** The other party: the Node server, or on a static host the same protocol code, run in the page. */
import { type Backend, backend, type Kem, type PublicKey, xwing } from 'ringkex';
import { importPublicKey } from 'ringkex/keys';
import type { OwnBytes } from '../protocol/bytes.mjs';
import { answerExchange } from '../protocol/exchange.mjs';
import { answerRequest } from '../protocol/messages.mjs';

export interface Peer {
  remote: boolean;
  backend: Backend;
  publicKey: PublicKey;
  exchange(kem: Kem, publicKey: OwnBytes): ReturnType<typeof answerExchange>;
  send(request: OwnBytes): Promise<OwnBytes>;
}

async function post(path: string, body: OwnBytes) {
  const response = await fetch(path, {
    method: 'POST',
    body,
    signal: AbortSignal.timeout(10_000),
  }).catch((cause) => {
    throw new Error('The server did not answer. Is it still running?', { cause });
  });
  if (!response.ok) throw new Error(`The server said ${response.status}: ${await response.text()}`);
  return { bytes: new Uint8Array(await response.arrayBuffer()), headers: response.headers };
}

function remotePeer(about: { backend: Backend; publicKey: string }): Peer {
  return {
    remote: true,
    backend: about.backend,
    publicKey: importPublicKey(about.publicKey, { kem: xwing }),
    async exchange(kem, publicKey) {
      const { bytes, headers } = await post(`exchange/${kem.name}`, publicKey);
      return {
        ciphertext: bytes,
        fingerprint: headers.get('secret-fingerprint') ?? '',
        milliseconds: Number(headers.get('server-timing')?.match(/encapsulate;dur=([\d.]+)/)?.[1]),
      };
    },
    send: async (request) => (await post('message', request)).bytes,
  };
}

function localPeer(): Peer {
  const { publicKey, privateKey } = xwing.generateKeyPair();
  return {
    remote: false,
    backend: backend(),
    publicKey,
    exchange: answerExchange,
    send: (request) => answerRequest(privateKey, request),
  };
}

export async function findPeer(): Promise<Peer> {
  const response = await fetch('server.json');
  const about = response.ok ? await response.json() : null;
  return about ? remotePeer(about) : localPeer();
}
