/** Peers made from `ringkex/noise` and the wire format alone, which can break the rules. */
import { mlkem512 } from 'ringkex';
import { accept, connect } from 'ringkex/channel';
import { createHandshake } from 'ringkex/noise';
import {
  READY,
  parseSettings,
  prologueOf,
  recordsOf,
  settingsOf,
} from '../../support/channel-format.mjs';
import { MemorySocket, splitFrames, withLength } from '../../support/sockets.mjs';
import { client, errorOf, server, settled } from './support.mjs';

/** Collects the `frames` that a real side sends, and the length of each of its `writes`. */
function listenTo(socket) {
  const [frames, writes] = [[], []];
  const split = splitFrames((frame) => frames.push(frame));
  socket.send = (chunk) => {
    writes.push(chunk.length);
    if (socket.stalled) socket.bufferedAmount += chunk.length;
    split(chunk);
  };
  return { socket, frames, writes };
}

function peerOf({ socket, frames, writes }, handshake, opening) {
  const noise = handshake.finish();
  const { seal, open } = recordsOf(noise);
  void errorOf(opening);
  return {
    /** The promise of the real side's channel. */
    opening,
    /** The real side's socket. While it is `stalled`, what is sent counts as buffered. */
    socket,
    writes,
    noise,
    id: noise.hash,
    seal,
    /** Sends one record. */
    record: (type, data) => socket.deliver(withLength(seal(type, data))),
    /** Resolves to the records that have come since the last call, once no more are on the way. */
    heard: () => settled().then(() => frames.splice(0).map(open)),
  };
}

/** The handshake of a client for a server with these options. */
export const initiatorFor = ({ authorize, context } = {}) =>
  createHandshake({
    ...(authorize ? { pattern: 'pqIK', key: client.privateKey } : { pattern: 'pqNK' }),
    role: 'initiator',
    kem: mlkem512,
    peerKey: server.publicKey,
    prologue: prologueOf(context),
  });

/** A client that has shaken hands with a real server, and has yet to send its first record. */
export function rawClient(options = {}, { socket = new MemorySocket(), begin = accept } = {}) {
  const line = listenTo(socket);
  const opening = begin(socket, { key: server.privateKey, ...options });
  const handshake = initiatorFor(options);
  socket.deliver(withLength(handshake.write()));
  const theirSettings = parseSettings(handshake.read(line.frames.shift()));
  return { ...peerOf(line, handshake, opening), theirSettings };
}

/** A server that has shaken hands with a real client, and has yet to read its first record. */
export function rawServer(
  options = {},
  { socket = new MemorySocket(), begin = connect, settings = settingsOf() } = {},
) {
  const line = listenTo(socket);
  const opening = begin(socket, { serverKey: server.publicKey, ...options });
  const handshake = createHandshake({
    ...(options.key ? { pattern: 'pqIK', acceptPeer: () => true } : { pattern: 'pqNK' }),
    role: 'responder',
    kem: mlkem512,
    key: server.privateKey,
    prologue: prologueOf(options.context),
  });
  if (handshake.read(line.frames.shift()).length) throw new Error('a payload in message 1');
  socket.deliver(withLength(handshake.write(settings)));
  return peerOf(line, handshake, opening);
}

/**
 * A raw peer, once the real side has its `channel`. `options` are the real side's. By default the
 * peer is a client, with the least window and no timeout.
 */
export async function rawChannel(
  options = {},
  { start = rawClient, settings = settingsOf(), ...rest } = {},
) {
  const raw = start(options, { settings, ...rest });
  if (start === rawClient) raw.record(READY, settings);
  else if (options.key) raw.record(READY);
  const channel = await raw.opening;
  const [[, data] = []] = await raw.heard();
  return { theirSettings: data && parseSettings(data), ...raw, channel };
}
