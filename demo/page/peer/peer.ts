import type { Kem, PublicKey } from 'ringkex';
import type { WebSocketLike } from 'ringkex/channel';
import type { OwnBytes } from '../../protocol/bytes.mjs';
import type { answerExchange } from '../../protocol/exchange.mjs';

/** The other party: the Node server, or on a static host the page itself. */
export interface Peer {
  remote: boolean;
  /** As it is shown, such as "WASM SIMD". */
  backend: string;
  publicKey: PublicKey;
  exchange(kem: Kem, publicKey: OwnBytes): ReturnType<typeof answerExchange>;
  send(request: OwnBytes): Promise<OwnBytes>;
  openSocket(path: 'channel' | 'upload'): WebSocketLike;
}

/** The subject of a sentence about what the other party did. */
export const nameOf = ({ remote }: Peer): string =>
  remote ? 'The server' : 'This page, playing the server,';
