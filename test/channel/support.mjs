import { setImmediate } from 'node:timers/promises';
import { mlkem512 } from 'ringkex';
import { accept, connect } from 'ringkex/channel';
import { createHandshake } from 'ringkex/noise';
import { vi } from 'vitest';
import { MemorySocket, pipePair, socketPair, streamPair } from '../../support/sockets.mjs';

export const [READY, MORE, BYTES, TEXT, CLOSE, REFUSED] = [0, 1, 2, 3, 4, 5];

export const TRANSPORTS = [
  ['sockets', socketPair],
  ['sockets that deliver at once', () => socketPair(undefined, (action) => action())],
  ['streams', streamPair],
  ['pipes', pipePair],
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

export function useFakeTimers(context) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  context.onTestFinished(vi.useRealTimers);
}

/** Waits until all that needs no timer has happened. */
export const settled = () => setImmediate();

/** 'pending', 'resolved' or an error's code, once all that needs no timer has happened. */
export const stateOf = (promise) =>
  Promise.race([
    errorOf(promise).then((error) => error?.code ?? error ?? 'resolved'),
    setImmediate('pending'),
  ]);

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

export const prologueOf = (context = '') => Buffer.from(`ringkex channel 1\0${context}`);

/**
 * A client made from `ringkex/noise` alone, which can break the rules, with the real server that it
 * has shaken hands with. It has yet to send its first record.
 */
export function rawClient(serverOptions = {}, socket = new MemorySocket()) {
  const heard = [];
  socket.send = (frame) => heard.push(frame);
  const accepting = accept(socket, { key: server.privateKey, ...serverOptions });
  const handshake = createHandshake({
    ...(serverOptions.authorize
      ? { pattern: 'pqIK', key: client.privateKey }
      : { pattern: 'pqNK' }),
    role: 'initiator',
    kem: mlkem512,
    peerKey: server.publicKey,
    prologue: prologueOf(),
  });
  socket.deliver(handshake.write());
  handshake.read(heard.shift());
  const noise = handshake.finish();
  const record = (type, data = []) =>
    socket.deliver(noise.encrypt(Buffer.concat([Buffer.of(type), Buffer.from(data)])));
  return { accepting, socket, heard, noise, record };
}

/** As `rawClient`, once the server has its channel. */
export async function rawChannel(...args) {
  const raw = rawClient(...args);
  raw.record(READY);
  return { ...raw, channel: await raw.accepting };
}
