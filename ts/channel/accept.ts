/** The server's side of the handshake. */
import { RingkexError } from '../check/errors.js';
import { refuseSurplus } from '../check/options.js';
import { expectPrivateKey } from '../kem/key-objects.js';
import type { PrivateKey } from '../kem/types.js';
import { type HandshakeState, type KemSource, noiseNameOf } from '../noise/handshake-state.js';
import { type Pattern, overheadOf, pqIK, pqNK } from '../noise/patterns.js';
import { Opening, failed, readSettings } from './opening.js';
import { readOptions, wrongType } from './options.js';
import { READY, REFUSED, type Records } from './records.js';
import type { Settings } from './settings.js';
import type { AcceptOptions, Channel } from './types.js';

/** Anyone can make the server decapsulate once with each key. */
const MAX_KEYS = 8;

interface Server {
  readonly keys: PrivateKey[];
  readonly authorize: AcceptOptions['authorize'];
  readonly source: KemSource;
}

/** The keys for which the first message of a pattern has this length. */
const fitting = (keys: PrivateKey[], pattern: Pattern, { length }: Uint8Array): PrivateKey[] =>
  keys.filter(({ kem }) => overheadOf(pattern, kem, 0) === length);

function wrongLength({ keys, authorize }: Server, first: Uint8Array): RingkexError {
  if (fitting(keys, authorize ? pqNK : pqIK, first).length === 0) {
    return failed(
      `the client sent ${first.length} bytes (a serverKey of another algorithm, or not a channel?)`,
    );
  }
  return failed(
    authorize
      ? 'the client key is missing, and a server with authorize requires one'
      : 'the client sent a client key, and a server without authorize takes none',
  );
}

/** The handshake of the first key that opens the client's message. */
function readFirst(opening: Opening, server: Server, first: Uint8Array): HandshakeState {
  const pattern = server.authorize ? pqIK : pqNK;
  const keys = fitting(server.keys, pattern, first);
  if (keys.length === 0) throw wrongLength(server, first);
  let destroyed: unknown;
  let cause: unknown;
  for (const key of keys) {
    const kem = server.source(key.kem);
    const handshake = opening.start({ pattern, role: 'responder', kem, key });
    try {
      handshake.read(first);
      return handshake;
    } catch (error) {
      // A key that was retired after `accept` was called must not stop the others from working.
      const { code } = error as RingkexError;
      if (code === 'DESTROYED') destroyed = error;
      else if (code === 'HANDSHAKE_FAILED') cause = error;
      else throw error;
    }
  }
  throw (
    destroyed ??
    failed("the client's first message does not open (a wrong serverKey or context?)", cause)
  );
}

function admit(opening: Opening, records: Records, peer: Settings, { authorize }: Server): void {
  function answer(admitted: boolean, cause?: unknown): void {
    records.send(admitted ? READY : REFUSED);
    if (admitted) return opening.succeed(records, peer);
    const error = new RingkexError('REFUSED', "authorize did not admit the client's key", {
      cause,
    });
    opening.fail(error, true);
  }
  opening.expect('authorize has not answered');
  new Promise((resolve) => resolve(authorize!(records.session.peerKey!))).then(
    (verdict) => opening.run(() => answer(verdict === true)),
    (cause) => opening.run(() => answer(false, cause)),
  );
}

function respond(opening: Opening, server: Server): void {
  // A WebSocket that has no listener drops its messages.
  const silence = 'a silent client, or an await between the connection and accept?';
  opening.expect(silence, (first) => {
    const handshake = readFirst(opening, server, first);
    const reply = handshake.write(opening.settings);
    const records = opening.recordsOf(handshake);
    // Anyone can replay or forge a first message. Only the record after it proves anything.
    opening.expect('a replay, or a client that lacks its private key or gave up?', (ready) => {
      const [, data] = opening.openRecord(records, ready, (type) => type === READY);
      const peer = readSettings(data);
      if (server.authorize) admit(opening, records, peer, server);
      else opening.succeed(records, peer);
    });
    opening.write(reply);
  });
}

function expectKeys(key: unknown): PrivateKey[] {
  const keys: PrivateKey[] = Array.isArray(key) ? [...key] : [key];
  if (keys.length < 1 || keys.length > MAX_KEYS) {
    throw new RingkexError(
      'INVALID_PARAMETER',
      `key must list 1 to ${MAX_KEYS} keys, got ${keys.length}`,
    );
  }
  for (const each of keys) {
    expectPrivateKey(each);
    noiseNameOf(each.kem);
  }
  return keys;
}

/** `args` are the arguments of `accept`. */
export function startServer(args: ArrayLike<unknown>, source: KemSource): Promise<Channel> {
  return new Promise((resolve, reject) => {
    refuseSurplus('accept', args, 2);
    const [options, given] = readOptions('accept', args[1], ['key', 'authorize']);
    const { key, authorize } = given as AcceptOptions;
    const keys = expectKeys(key);
    if (authorize !== undefined && typeof authorize !== 'function') {
      wrongType('authorize', 'a function', authorize);
    }
    new Opening(args[0], options, resolve, reject, (opening) =>
      respond(opening, { keys, authorize, source }),
    );
  });
}
