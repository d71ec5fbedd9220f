/** The client's side of the handshake. */
import { RingkexError } from '../check/errors.js';
import { refuseSurplus } from '../check/options.js';
import { EMPTY } from '../concat.js';
import { expectPrivateKey, expectPublicKey } from '../kem/key-objects.js';
import { type KemSource, noiseNameOf } from '../noise/handshake-state.js';
import { overheadOf, pqIK, pqNK } from '../noise/patterns.js';
import { Opening, failed, readSettings } from './opening.js';
import { readOptions } from './options.js';
import { READY, REFUSED } from './records.js';
import type { Channel, ConnectOptions } from './types.js';

const NOT_ADMITTED = "the server did not admit this client's key";

const isVerdict = (type: number, data: Uint8Array): boolean =>
  (type === READY || type === REFUSED) && data.length === 0;

function initiate(opening: Opening, { serverKey, key }: ConnectOptions, source: KemSource): void {
  const { kem } = serverKey;
  const pattern = key ? pqIK : pqNK;
  const role = 'initiator';
  const handshake = opening.start({ pattern, role, kem: source(kem), key, peerKey: serverKey });
  const readReply = (reply: Uint8Array): void => {
    if (reply.length < overheadOf(pattern, kem, 1)) {
      throw failed(`the peer sent ${reply.length} bytes (not a channel?)`);
    }
    const peer = readSettings(handshake.read(reply));
    const records = opening.recordsOf(handshake);
    records.send(READY, opening.settings);
    if (!key) return opening.succeed(records, peer);
    opening.expect(NOT_ADMITTED, (verdict) => {
      const [type] = opening.openRecord(records, verdict, isVerdict);
      if (type === REFUSED) throw new RingkexError('REFUSED', NOT_ADMITTED);
      opening.succeed(records, peer);
    });
  };
  // A server that cannot open the first message has no key with which to say why, and hangs up.
  const aboutKey = key ? 'takes no client key' : 'requires a client key';
  const suspicion = `a wrong serverKey or context, or a server that ${aboutKey}?`;
  opening.expect(suspicion, readReply, 'a silent server, or none?');
  opening.write(handshake.write(EMPTY));
}

/** `args` are the arguments of `connect`. */
export function startClient(args: ArrayLike<unknown>, source: KemSource): Promise<Channel> {
  return new Promise((resolve, reject) => {
    refuseSurplus('connect', args, 2);
    const [options, given] = readOptions('connect', args[1], ['serverKey', 'key']);
    const { serverKey, key } = given as ConnectOptions;
    const { scheme } = expectPublicKey(serverKey);
    noiseNameOf(serverKey.kem);
    if (key !== undefined) expectPrivateKey(key, scheme);
    new Opening(args[0], options, resolve, reject, (opening) =>
      initiate(opening, { serverKey, key }, source),
    );
  });
}
