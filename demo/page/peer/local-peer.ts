/** The page as its own server. It runs the same protocol code as the Node server. */
import { backend, xwing } from 'ringkex';
import { answerChat } from '../../protocol/chat.mjs';
import { answerExchange } from '../../protocol/exchange.mjs';
import { answerRequest } from '../../protocol/messages.mjs';
import { answerUpload } from '../../protocol/upload-server.mjs';
import { backendName } from '../ui/backend-name.js';
import { localSockets } from './local-sockets.js';
import type { Peer } from './peer.js';

const ANSWERS = { channel: answerChat, upload: answerUpload };

export function localPeer(): Peer {
  const { publicKey, privateKey } = xwing.generateKeyPair();
  return {
    remote: false,
    backend: backendName(backend()),
    publicKey,
    exchange: answerExchange,
    send: (sealed) => answerRequest(privateKey, sealed),
    openSocket(path) {
      const [near, far] = localSockets();
      void ANSWERS[path](far, privateKey);
      return near;
    },
  };
}
