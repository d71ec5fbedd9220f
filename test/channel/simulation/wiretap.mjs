/** Opens all that two channels write, with keys of its own making, and checks it against the format. */
import assert from 'node:assert/strict';
import { mlkem512 as kem } from 'ringkex';
import { createHandshakeWith } from 'ringkex/testing';
import {
  ABORT,
  CLOSE,
  CREDIT,
  READY,
  costOf,
  isData,
  parseSettings,
  prologueOf,
  recordsOf,
} from '../../../support/channel-format.mjs';
import { splitFrames } from '../../../support/sockets.mjs';
import { server } from '../support.mjs';

/**
 * `lines` and `randomness` are the client's and the server's. What is wrong goes to `report`.
 * Returns `closeArrived(from)`: whether a side's close, and so all before it, has been delivered.
 */
export function tap(lines, randomness, report) {
  const common = { pattern: 'pqNK', kem, prologue: prologueOf() };
  const handshakes = [
    createHandshakeWith({ ...common, role: 'initiator', peerKey: server.publicKey }, randomness[0]),
    createHandshakeWith({ ...common, role: 'responder', key: server.privateKey }, randomness[1]),
  ];
  handshakes[1].read(handshakes[0].write());
  const sides = lines.map(() => ({
    frames: 0,
    position: 0,
    spent: 0,
    grants: [],
    closeEnd: Infinity,
  }));

  function readReply(reply) {
    const settings = handshakes[0].read(reply);
    handshakes[1].write(settings);
    sides[1].window = parseSettings(settings).window;
    for (const from of [0, 1]) sides[from].open = recordsOf(handshakes[1 - from].finish()).open;
  }

  function readRecord(from, frame) {
    const [side, peer] = [sides[from], sides[1 - from]];
    let record;
    // The counter here only goes up, so frames that all open have each had a nonce of their own.
    assert.doesNotThrow(
      () => (record = side.open(frame)),
      'a record was not sealed with the next nonce',
    );
    const [type, data = []] = record;
    assert(!side.aborted, 'a record came after abort');
    if (type === READY) side.window = parseSettings(data).window;
    if (type === CREDIT) side.grants.push({ end: side.position, amount: data.readUInt32BE() });
    if (type === CLOSE) side.closeEnd = side.position;
    if (type === ABORT) side.aborted = true;
    if (!isData(type)) return;
    while (peer.grants[0]?.end <= lines[1 - from].delivered)
      side.spent -= peer.grants.shift().amount;
    side.spent += costOf(data.length);
    assert(side.spent <= peer.window, 'data was sent without credit');
    assert(side.closeEnd === Infinity, 'data came after close');
  }

  lines.forEach((line, from) => {
    const side = sides[from];
    line.onWrite = splitFrames((frame) => {
      side.position += 2 + frame.length;
      try {
        if (side.frames++ > 0) readRecord(from, frame);
        else if (from === 1) readReply(frame);
      } catch (error) {
        report(error);
      }
    });
  });
  return (from) => sides[from].closeEnd <= lines[from].delivered;
}
