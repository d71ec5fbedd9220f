import { setImmediate } from 'node:timers/promises';
import { mlkem512 } from 'ringkex';
import { accept, connect } from 'ringkex/channel';
import { expect, vi } from 'vitest';
import { duplexPair, pipePair, socketPair, streamPair } from '../../support/sockets.mjs';

export const TRANSPORTS = [
  ['sockets', socketPair],
  ['sockets that deliver at once', () => socketPair(undefined, (action) => action())],
  ['streams', streamPair],
  ['pipes', pipePair],
  ["Node's streams", duplexPair],
];

export const server = mlkem512.generateKeyPair();
export const client = mlkem512.generateKeyPair();

/** The two promises of a handshake, the client's first. */
export const opening = ([near, far], clientOptions, serverOptions) => {
  const accepting = accept(far, { key: server.privateKey, ...serverOptions });
  return [connect(near, { serverKey: server.publicKey, ...clientOptions }), accepting];
};

export const open = (...args) => Promise.all(opening(...args));

export const errorOf = (promise) =>
  promise.then(
    () => undefined,
    (error) => error,
  );

/** Its message comes in the next turn, where a real one's may come a few turns later. */
class PromptChannel {
  port1 = { close() {} };
  port2 = { postMessage: () => void setImmediate().then(() => this.port1.onmessage()) };
}

export function useFakeTimers(context) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  vi.stubGlobal('MessageChannel', PromptChannel);
  context.onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
}

/** Waits until all that needs no timer has happened. */
export async function settled() {
  for (let turn = 0; turn < 3; turn++) await setImmediate();
}

/** Moves the fake clock on. */
export async function pass(milliseconds) {
  await settled();
  await vi.advanceTimersByTimeAsync(milliseconds);
  await settled();
}

/** 'pending', 'resolved' or an error's code, once all that needs no timer has happened. */
export const stateOf = (promise) =>
  Promise.race([
    errorOf(promise).then((error) => error?.code ?? error ?? 'resolved'),
    settled().then(() => 'pending'),
  ]);

export const statesOf = (...promises) => Promise.all(promises.map(stateOf));

/** Matches an error by its code and its message. */
export const failure = (code, pattern) => ({ code, message: expect.stringMatching(pattern) });

/** Does what `break` does to a loop. */
export const leave = (channel) => channel[Symbol.asyncIterator]().return();

/** Every message up to the peer's close or an error. */
export async function drain(channel) {
  const messages = [];
  try {
    for (let next; (next = await channel.receive()) !== undefined;) messages.push(next);
    return { messages };
  } catch (error) {
    return { messages, error };
  }
}
