import { getEventListeners } from 'node:events';
import { mlkem512, mlkem768, mlkem1024, xwing } from 'ringkex';
import { accept, connect } from 'ringkex/channel';
import { createHandshake } from 'ringkex/noise';
import { nttru } from 'ringkex/research';
import { describe, expect, test, vi } from 'vitest';
import { MemorySocket, pipePair, socketPair } from '../../support/sockets.mjs';
import {
  BYTES,
  CLOSE,
  MORE,
  READY,
  TRANSPORTS,
  REFUSED,
  client,
  errorOf,
  open,
  opening,
  prologueOf,
  rawClient,
  server,
  stateOf,
  useFakeTimers,
} from './support.mjs';

const failure = (pattern, code = 'HANDSHAKE_FAILED') => ({
  code,
  message: expect.stringMatching(pattern),
});
const errorsOf = (...args) => Promise.all(opening(...args).map(errorOf));
const withKey = { key: client.privateKey };
const admitAll = { authorize: () => true };

describe.for(TRANSPORTS)('over %s', ([, pair]) => {
  test.for([xwing, mlkem512, mlkem768, mlkem1024])('$name proves both keys', async (kem) => {
    const [ours, theirs] = [kem.generateKeyPair(), kem.generateKeyPair()];
    const [near, far] = await open(
      pair(),
      { serverKey: theirs.publicKey, key: ours.privateKey, context: 'é' },
      { key: theirs.privateKey, authorize: async () => true, context: Buffer.from('é') },
    );
    expect(near.peerKey.equals(theirs.publicKey) && far.peerKey.equals(ours.publicKey)).toBe(true);
    expect(near.id).toEqual(far.id);
    expect(near.id.buffer.byteLength).toBe(32);
  });

  test('an anonymous client may send at once', async () => {
    const [connecting, accepting] = opening(pair());
    void connecting.then((near) => near.send('first'));
    const far = await accepting;
    expect([far.peerKey, await far.receive()]).toEqual([undefined, 'first']);
  });

  test.for([
    ['a wrong key', { serverKey: client.publicKey }, {}, /wrong serverKey/, /wrong serverKey/],
    ['a wrong context', { context: 'a' }, { context: 'b' }, /context/, /context/],
    ['a missing client key', {}, admitAll, /requires a client key/, /client key is missing/],
    ['an unwanted client key', withKey, {}, /takes no client key/, /sent a client key/],
    ['another KEM', { serverKey: xwing.generateKeyPair().publicKey }, {}, /serverKey/, /algorithm/],
  ])('%s is named on both sides', async ([, near, far, ...patterns]) => {
    expect(await errorsOf(pair(), near, far)).toMatchObject(patterns.map((each) => failure(each)));
  });

  test.for([
    () => false,
    () => 'yes',
    async () => 1,
    () => JSON.parse('{'),
    () => Promise.reject(0),
  ])('authorize %s refuses', async (authorize) => {
    const refused = failure(/did not admit/, 'REFUSED');
    expect(await errorsOf(pair(), withKey, { authorize })).toMatchObject([refused, refused]);
  });
});

describe('while a key is replaced', () => {
  const keys = [xwing, ...Array(6).fill(mlkem512), mlkem768].map(
    (kem) => kem.generateKeyPair().privateKey,
  );

  test('each of 8 keys works, and no other', async () => {
    for (const { publicKey } of keys) {
      const [near, far] = await open(socketPair(), { serverKey: publicKey }, { key: keys });
      expect(near.id).toEqual(far.id);
    }
    expect((await errorsOf(socketPair(), {}, { key: keys }))[1]).toMatchObject(
      failure(/serverKey/),
    );
  });

  test('one that is destroyed meanwhile stops only its own clients', async () => {
    const old = mlkem512.generateKeyPair();
    const key = [old.privateKey, server.privateKey];
    const outcomes = [server, old].map(({ publicKey }) =>
      errorsOf(socketPair(), { serverKey: publicKey }, { key }),
    );
    key.length = 0;
    old.privateKey.destroy();
    expect(await outcomes[0]).toEqual([undefined, undefined]);
    expect(await outcomes[1]).toMatchObject([{ code: 'HANDSHAKE_FAILED' }, { code: 'DESTROYED' }]);
  });
});

test('a replayed first message, even with the record after it, yields no channel', async () => {
  const sent = [];
  const record = (frame, from, deliver) => {
    if (from === 0) sent.push(frame);
    deliver(1 - from, frame);
  };
  await open(socketPair(record));
  const socket = new MemorySocket();
  const accepting = accept(socket, { key: server.privateKey });
  socket.deliver(sent[0]);
  expect(await stateOf(accepting)).toBe('pending');
  socket.deliver(sent[1]);
  expect(await errorOf(accepting)).toMatchObject(failure(/replay/));
});

test("a client that holds only another's public key never reaches authorize", async () => {
  const own = mlkem512.generateKeyPair().privateKey;
  // It shows the victim's public key, and decapsulates with its own private one.
  Object.defineProperty(own, 'publicKey', { value: client.publicKey });
  const [authorize, socket] = [vi.fn(() => true), new MemorySocket()];
  socket.send = vi.fn();
  const accepting = accept(socket, { key: server.privateKey, authorize });
  const impostor = createHandshake({
    pattern: 'pqIK',
    role: 'initiator',
    kem: mlkem512,
    key: own,
    peerKey: server.publicKey,
    prologue: prologueOf(),
  });
  socket.deliver(impostor.write());
  expect(() => impostor.read(socket.send.mock.calls[0][0])).toThrow('does not open');
  socket.deliver(new Uint8Array(17));
  expect(await errorOf(accepting)).toMatchObject(failure(/lacks its private key/));
  expect(authorize).not.toHaveBeenCalled();
});

test.for([[BYTES], [MORE, [1]], [CLOSE], [REFUSED], [READY, [0]], [6]])(
  'a first record %j fails',
  async (first) => {
    const { accepting, record, socket } = rawClient();
    record(...first);
    expect([await stateOf(accepting), socket.readyState]).toEqual(['HANDSHAKE_FAILED', 3]);
  },
);

test('a client may send nothing while authorize decides', async () => {
  const { accepting, record, heard } = rawClient({ authorize: async () => true });
  record(READY);
  record(BYTES);
  expect([await stateOf(accepting), heard]).toEqual(['HANDSHAKE_FAILED', []]);
});

test('a handshake payload is refused in either direction', async () => {
  const common = { pattern: 'pqNK', kem: mlkem512, prologue: prologueOf() };
  const [near, far] = [new MemorySocket(), new MemorySocket()];
  const responder = createHandshake({ ...common, role: 'responder', key: server.privateKey });
  const initiator = createHandshake({ ...common, role: 'initiator', peerKey: server.publicKey });
  near.send = responder.read;
  const errors = errorsOf([near, far]);
  near.deliver(responder.write(Uint8Array.of(1)));
  far.deliver(initiator.write(Uint8Array.of(1)));
  expect(await errors).toMatchObject([failure(/sent 785 bytes/), failure(/sent 1585 bytes/)]);
});

test('text, or another protocol, fails at once', async () => {
  const [socket, [near, far]] = [new MemorySocket(), pipePair()];
  const states = [socket, far].map((end) => stateOf(accept(end, { key: server.privateKey })));
  socket.deliver('hello');
  void errorOf(near.writable.getWriter().write(Buffer.from('GET / HTTP/1.1\r\n')));
  expect(await Promise.all(states)).toEqual(['HANDSHAKE_FAILED', 'HANDSHAKE_FAILED']);
});

describe('time', () => {
  test('a silent peer, or a slow authorize, has 10 s; an open channel has no timer', async (context) => {
    useFakeTimers(context);
    await open(socketPair());
    expect(vi.getTimerCount()).toBe(0);
    const sockets = [new MemorySocket(), new MemorySocket()];
    let answer;
    const slow = rawClient({ authorize: () => new Promise((resolve) => (answer = resolve)) });
    slow.record(READY);
    const errors = Promise.all([...opening(sockets), slow.accepting].map(errorOf));
    vi.advanceTimersByTime(9999);
    expect(sockets.map(({ readyState }) => readyState)).toEqual([1, 1]);
    vi.advanceTimersByTime(1);
    answer(true);
    expect(await errors).toMatchObject([
      failure(/10000 ms \(a silent server/),
      failure(/silent/),
      failure(/authorize/),
    ]);
    expect([...sockets.map(({ readyState }) => readyState), slow.heard]).toEqual([3, 3, []]);
  });

  test('a signal aborts the handshake, before or during it, and nothing after', async () => {
    const controller = new AbortController();
    const { signal } = controller;
    const [near, far] = await open(socketPair(), { signal }, { signal });
    expect(getEventListeners(signal, 'abort')).toEqual([]);
    const sockets = Array.from({ length: 4 }, () => new MemorySocket());
    const during = errorsOf(sockets.slice(0, 2), { signal }, { signal });
    controller.abort('enough');
    const errors = [
      ...(await during),
      ...(await errorsOf(sockets.slice(2), { signal }, { signal })),
    ];
    expect(errors).toMatchObject(Array(4).fill({ code: 'HANDSHAKE_FAILED', cause: 'enough' }));
    expect(sockets.map(({ readyState }) => readyState)).toEqual([3, 3, 3, 3]);
    await near.send('still open');
    expect(await far.receive()).toBe('still open');
  });
});

describe('a WebSocket', () => {
  test('that is connecting is sent nothing until it opens', async () => {
    const sockets = socketPair();
    const send = vi.spyOn(sockets[0], 'send');
    sockets[0].readyState = 0;
    const both = open(sockets);
    expect([await stateOf(both), send.mock.calls]).toEqual(['pending', []]);
    sockets[0].readyState = 1;
    sockets[0].emit('open');
    expect(await stateOf(both)).toBe('resolved');
    expect(sockets[0].binaryType).toBe('arraybuffer');
  });

  test('that is still connecting at the deadline is CLOSED', async (context) => {
    useFakeTimers(context);
    const errors = errorsOf([0, 1].map(() => Object.assign(new MemorySocket(), { readyState: 0 })));
    vi.advanceTimersByTime(10_000);
    expect(await errors).toMatchObject(Array(2).fill(failure(/did not open/, 'CLOSED')));
  });

  test.for([0, 2, 3])('in state %i that never opens is CLOSED', async (readyState) => {
    const sockets = [0, 1].map(() => Object.assign(new MemorySocket(), { readyState }));
    const errors = errorsOf(sockets);
    if (readyState === 0) for (const socket of sockets) socket.emit('error');
    expect(await errors).toMatchObject([{ code: 'CLOSED' }, { code: 'CLOSED' }]);
  });
});

test.for([
  ...['ECONNREFUSED', 'ETIMEDOUT', 'EAI_AGAIN', 'CERT_HAS_EXPIRED'].map((code) => [code, 'CLOSED']),
  ...['ECONNRESET', 'EPIPE', undefined].map((code) => [code, 'HANDSHAKE_FAILED']),
])('a stream that fails with %s before its first byte is %s', async ([code, expected]) => {
  const cause = Object.assign(new Error(), { code });
  const readable = new ReadableStream({ pull: (controller) => controller.error(cause) });
  const connecting = connect(
    { readable, writable: new WritableStream() },
    { serverKey: server.publicKey },
  );
  expect(await errorOf(connecting)).toMatchObject({ code: expected, cause });
});

describe('a bad argument rejects, and leaves the transport alone', () => {
  const gone = mlkem512.generateKeyPair().privateKey;
  gone.destroy();
  const COMMON = [
    [{ context: 7 }, 'INVALID_TYPE'],
    [{ context: '\ud800' }, 'INVALID_PARAMETER'],
    [{ context: new Uint8Array(2 ** 20 + 1) }, 'LIMIT_EXCEEDED'],
    [{ timeout: 5 }, 'INVALID_PARAMETER'],
    [{ timeoutMs: '5' }, 'INVALID_TYPE'],
    ...[0, NaN, Infinity, 2 ** 31].map((timeoutMs) => [{ timeoutMs }, 'INVALID_PARAMETER']),
    ...[-1, NaN, Infinity].map((maxMessageBytes) => [{ maxMessageBytes }, 'INVALID_PARAMETER']),
    [{ signal: new AbortController() }, 'INVALID_TYPE'],
    [{ key: null }, 'INVALID_TYPE'],
    [{ key: client }, 'INVALID_TYPE'],
    [{ key: gone }, 'DESTROYED'],
    [{ key: nttru.generateKeyPair().privateKey }, 'WRONG_ALGORITHM'],
  ];

  async function expectRefused(start, valid, cases) {
    for (const [change, code] of [...COMMON, ...cases]) {
      const socket = new MemorySocket();
      expect((await errorOf(start(socket, { ...valid, ...change }))).code).toBe(code);
      expect(socket).toEqual(new MemorySocket());
    }
    const [locked] = pipePair();
    locked.writable.getWriter();
    expect(await stateOf(start(locked, valid))).toBe('INVALID_PARAMETER');
    expect(locked.readable.locked).toBe(false);
    expect(await stateOf(start('wss://example', valid))).toBe('INVALID_TYPE');
    expect(await stateOf(start(new MemorySocket(), new Map()))).toBe('INVALID_TYPE');
    expect(await stateOf(start(new MemorySocket(), valid, () => true))).toBe('INVALID_TYPE');
  }

  test('in connect', () =>
    expectRefused(connect, { serverKey: server.publicKey }, [
      [admitAll, 'INVALID_PARAMETER'],
      [{ serverKey: undefined }, 'INVALID_TYPE'],
      [{ serverKey: server.publicKey.toBytes() }, 'INVALID_TYPE'],
      [{ serverKey: nttru.generateKeyPair().publicKey }, 'WRONG_ALGORITHM'],
    ]));

  test('in accept', () =>
    expectRefused(accept, { key: server.privateKey }, [
      [{ authorise: () => false }, 'INVALID_PARAMETER'],
      [{ authorize: null }, 'INVALID_TYPE'],
      [{ key: [] }, 'INVALID_PARAMETER'],
      [{ key: Array(9).fill(server.privateKey) }, 'INVALID_PARAMETER'],
    ]));
});
