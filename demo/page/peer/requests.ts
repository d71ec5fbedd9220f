/** Requests to the server. Whatever goes wrong becomes a sentence for a visitor. */
import type { OwnBytes } from '../../protocol/bytes.mjs';

/** How long the server may be silent, over HTTP or on a channel. */
const PATIENCE_MS = 10_000;

export const CHANNEL_TIMEOUTS = { timeoutMs: PATIENCE_MS, idleTimeoutMs: PATIENCE_MS };

const NO_ANSWER = 'The server did not answer. Is it still running?';
const TOO_SLOW = `The server did not answer within ${PATIENCE_MS / 1000} seconds.`;
export const DAMAGED = 'The server’s reply was cut off or damaged on its way. Try again.';

export class StatusError extends Error {
  constructor(readonly status: number) {
    super(
      status === 400
        ? 'The server could not read the request. It may have been damaged on its way: try again.'
        : `The server, or a proxy in front of it, answered with error ${status}. Try again.`,
    );
  }
}

/** A GET, or with a body, a POST. */
export async function request(path: string, body?: OwnBytes) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const fail = (sentence: string) => (cause: unknown) => {
    throw new Error(signal.aborted ? TOO_SLOW : sentence, { cause });
  };
  const options = { method: body ? 'POST' : 'GET', body, signal };
  const response = await fetch(path, options).catch(fail(NO_ANSWER));
  if (!response.ok) throw new StatusError(response.status);
  const bytes = new Uint8Array(await response.arrayBuffer().catch(fail(DAMAGED)));
  return { bytes, headers: response.headers };
}
