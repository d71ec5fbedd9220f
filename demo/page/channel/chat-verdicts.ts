/** Why a channel ended. It follows the error and what the page did, and claims no more than those show. */
import { RingkexError } from 'ringkex';
import type { Verdict } from '../ui/dom.js';
import { reasonOf } from '../ui/format.js';
import { TOO_SLOW } from '../peer/requests.js';
import type { Party } from './wiretap.js';

/** What each of the first frames holds. */
export const HANDSHAKE = [
  'A secret for the pinned key, and a one-time key',
  'A secret for the one-time key, and the server’s proof',
  'Ready: the first encrypted record',
];

export interface Circumstances {
  wrongKey: boolean;
  /** How many frames crossed the wire. */
  frames: number;
  altered?: Party;
  cutBy?: 'visitor' | 'deadline';
}

function failedHandshake(code: string, { wrongKey, frames }: Circumstances): Verdict {
  if (frames === 0) {
    return [
      'bad',
      'No connection',
      'The WebSocket did not open. The server may be down or full, or a proxy may be in the way.',
    ];
  }
  const why = wrongKey
    ? 'Only the holder of the pinned key can open the first message, and this server does not hold it. Nothing of yours was sent.'
    : 'The server did not prove that it holds the pinned key. Nothing of yours was sent.';
  return ['bad', 'Handshake failed', `${code}. ${why}`];
}

export function judgeFailure(error: unknown, circumstances: Circumstances): Verdict {
  const { altered, cutBy } = circumstances;
  if (cutBy === 'deadline') return ['bad', 'No reply', `${TOO_SLOW} The page hung up.`];
  if (!(error instanceof RingkexError)) return ['bad', 'No channel', reasonOf(error)];
  const { code } = error;
  if (code === 'DECRYPTION_FAILED') {
    const why =
      'A record from the server was altered, so the page delivered none of it and closed the channel.';
    return ['bad', 'Record rejected', `${code}. ${why}`];
  }
  if (cutBy === 'visitor' || circumstances.frames >= HANDSHAKE.length) {
    return altered === 'page' && !cutBy
      ? [
          'bad',
          'The server hung up',
          `${code}. It got an altered record, and ended the connection without a reply.`,
        ]
      : [
          'bad',
          'Connection cut',
          `${code}. It ended without the server’s authenticated close, so a cut cannot pass for the end of the chat.`,
        ];
  }
  return failedHandshake(code, circumstances);
}
