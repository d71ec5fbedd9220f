/** The Node server, over HTTP and WebSockets. */
import type { Kem, PublicKey } from 'ringkex';
import type { OwnBytes } from '../../protocol/bytes.mjs';
import type { Peer } from './peer.js';
import { DAMAGED, request } from './requests.js';

async function exchangeRemotely(kem: Kem, publicKey: OwnBytes) {
  const { bytes, headers } = await request(`exchange/${kem.name}`, publicKey);
  const fingerprint = headers.get('secret-fingerprint') ?? '';
  if (bytes.length !== kem.sizes.ciphertext || !/^[\da-f]{32}$/.test(fingerprint)) {
    throw new Error(DAMAGED);
  }
  const milliseconds = Number(headers.get('server-timing')?.match(/encapsulate;dur=([\d.]+)/)?.[1]);
  return { ciphertext: bytes, fingerprint, milliseconds };
}

export function remotePeer(backend: string, publicKey: PublicKey): Peer {
  return {
    remote: true,
    backend,
    publicKey,
    exchange: exchangeRemotely,
    send: async (sealed) => (await request('message', sealed)).bytes,
    openSocket: (path) => new WebSocket(new URL(path, location.href).href.replace('http', 'ws')),
  };
}
