import { getEventListeners } from 'node:events';
import { PassThrough } from 'node:stream';
import { mlkem512, mlkem768, mlkem1024, xwing } from 'ringkex';
import { accept, connect } from 'ringkex/channel';
import { createHandshake } from 'ringkex/noise';
import { nttru } from 'ringkex/research';
import { describe, expect, test, vi } from 'vitest';
import {
  ABORT,
  BYTES,
  CLOSE,
  CREDIT,
  DONE,
  MORE,
  PING,
  READY,
  REFUSED,
  prologueOf,
  settingsOf,
  word,
} from '../../support/channel-format.mjs';
import { MemorySocket, pipePair, socketPair, withLength } from '../../support/sockets.mjs';
import { rawChannel, rawClient, rawServer } from './raw-peer.mjs';
import {
  TRANSPORTS,
  client,
  errorOf,
  open,
  opening,
  pass,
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
    if (from === 0) sent.push(withLength(frame));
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
  socket.deliver(withLength(impostor.write()));
  expect(() => impostor.read(socket.send.mock.calls[0][0].subarray(2))).toThrow('does not open');
  socket.deliver(withLength(new Uint8Array(32)));
  expect(await errorOf(accepting)).toMatchObject(failure(/lacks its private key/));
  expect(authorize).not.toHaveBeenCalled();
});

const OUT_OF_TURN = [
  [MORE, [1]],
  [BYTES],
  [CLOSE],
  [CREDIT, word(0)],
  [PING],
  [DONE],
  [ABORT],
  [128],
];

test.for([...OUT_OF_TURN, [REFUSED], [BYTES, settingsOf()]])(
  "a client's first record %j fails",
  async (first) => {
    const { opening, record, socket } = rawClient();
    record(...first);
    expect(await errorOf(opening)).toMatchObject(failure(/first record is wrong/));
    expect(socket.readyState).toBe(3);
  },
);

test.for([...OUT_OF_TURN, [READY, [0]], [REFUSED, [0]]])(
  "a server's verdict %j fails",
  async (verdict) => {
    const { opening, record, socket } = rawServer(withKey);
    expect(await stateOf(opening)).toBe('pending');
    record(...verdict);
    expect(await errorOf(opening)).toMatchObject(failure(/first record is wrong/));
    expect(socket.readyState).toBe(3);
  },
);

test.for(OUT_OF_TURN)('a client may not send %j while authorize decides', async (early) => {
  const { opening, record, heard } = rawClient({ authorize: async () => true });
  record(READY, settingsOf());
  record(...early);
  expect(await errorOf(opening)).toMatchObject(failure(/out of turn/));
  expect(await heard()).toEqual([]);
});

test.for([
  [true, READY],
  [false, REFUSED],
])('authorize is asked after ready, and %s is sent as type %i', async ([verdict, type]) => {
  const authorize = vi.fn(() => verdict);
  const { opening, record, heard } = rawClient({ authorize });
  expect([await stateOf(opening), authorize.mock.calls]).toEqual(['pending', []]);
  record(READY, settingsOf());
  expect(await heard()).toEqual([[type]]);
});

test('a first message with a payload is refused', async () => {
  const socket = new MemorySocket();
  const accepting = accept(socket, { key: server.privateKey });
  const initiator = createHandshake({
    pattern: 'pqNK',
    kem: mlkem512,
    prologue: prologueOf(),
    role: 'initiator',
    peerKey: server.publicKey,
  });
  socket.deliver(withLength(initiator.write(Uint8Array.of(1))));
  expect(await errorOf(accepting)).toMatchObject(failure(/sent 1585 bytes/));
});

test('the context follows the name of the format in the prologue', async () => {
  for (const start of [rawClient, rawServer]) {
    const { channel, id } = await rawChannel({ context: 'my app' }, { start });
    expect(channel.id).toEqual(id);
  }
});

describe('settings', () => {
  test.for([
    [rawClient, {}, [2 ** 21, 2 ** 22, 60_000]],
    [rawServer, {}, [2 ** 24, 2 ** 24, 60_000]],
    [rawClient, { maxMessageBytes: 1, idleTimeoutMs: 100 }, [2 ** 21, 1, 100]],
    [rawServer, { maxMessageBytes: 2 ** 30, idleTimeoutMs: Infinity }, [2 ** 24, 2 ** 30, 0]],
  ])('%o hears those of %o', async ([start, options, [window, maxMessageBytes, idleTimeoutMs]]) => {
    const { theirSettings } = await rawChannel(options, { start });
    expect(theirSettings).toEqual({ window, maxMessageBytes, idleTimeoutMs });
  });

  const entry = (id, value) => Buffer.of(id, ...word(value));
  const joined = (...parts) => Buffer.concat(parts);
  const without = (index) =>
    joined(settingsOf().subarray(0, 5 * index), settingsOf().subarray(5 * index + 5));

  describe.for([rawClient, rawServer])('from a %o', (start) => {
    test.for([
      ['none', Buffer.of()],
      ...[0, 1, 2].map((index) => [`no id ${index + 1}`, without(index)]),
      ...[1, 2, 3].map((id) => [`id ${id} twice`, joined(settingsOf(), entry(id, 2 ** 20))]),
      ['part of an entry', joined(settingsOf(), Buffer.of(9))],
      ['a small window', settingsOf({ window: 2 ** 18 - 1 })],
      ['no room for a message', settingsOf({ maxMessageBytes: 0 })],
      ['a short timeout', settingsOf({ idleTimeoutMs: 99 })],
      ['a long timeout', settingsOf({ idleTimeoutMs: 2 ** 31 })],
    ])('%s fails the handshake', async ([, settings]) => {
      expect(await errorOf(rawChannel({}, { start, settings }))).toMatchObject(failure(/settings/));
    });

    test.for([
      ['the least', settingsOf({ window: 2 ** 18, maxMessageBytes: 1, idleTimeoutMs: 100 }), 1],
      [
        'the most',
        settingsOf({
          window: 2 ** 32 - 1,
          maxMessageBytes: 2 ** 32 - 1,
          idleTimeoutMs: 2 ** 31 - 1,
        }),
        2 ** 30,
      ],
      [
        'any order, and unknown ids',
        joined(entry(0, 1), entry(2, 7), entry(4, 0), entry(4, 0), without(1)),
        7,
      ],
    ])('%s will do', async ([, settings, longest]) => {
      const { channel } = await rawChannel({}, { start, settings });
      expect(channel.peerMaxMessageBytes).toBe(longest);
    });
  });
});

test('text, or another protocol, fails at once', async () => {
  const [socket, [near, far]] = [new MemorySocket(), pipePair()];
  const states = [socket, far].map((end) => stateOf(accept(end, { key: server.privateKey })));
  socket.deliver('hello');
  void errorOf(near.writable.getWriter().write(Buffer.from('GET / HTTP/1.1\r\n')));
  expect(await Promise.all(states)).toEqual(['HANDSHAKE_FAILED', 'HANDSHAKE_FAILED']);
});

describe('time', () => {
  test('a silent peer, or a slow authorize, has 10 s', async (context) => {
    useFakeTimers(context);
    await open(socketPair(), { idleTimeoutMs: Infinity }, { idleTimeoutMs: Infinity });
    expect(vi.getTimerCount()).toBe(0);
    const sockets = [new MemorySocket(), new MemorySocket()];
    let answer;
    const slow = rawClient({ authorize: () => new Promise((resolve) => (answer = resolve)) });
    slow.record(READY, settingsOf());
    const errors = Promise.all([...opening(sockets), slow.opening].map(errorOf));
    vi.advanceTimersByTime(9999);
    expect(sockets.map(({ readyState }) => readyState)).toEqual([1, 1]);
    vi.advanceTimersByTime(1);
    answer(true);
    expect(await errors).toMatchObject([
      failure(/10000 ms \(a silent server/),
      failure(/an await between the connection and accept/),
      failure(/authorize/),
    ]);
    expect([...sockets.map(({ readyState }) => readyState), await slow.heard()]).toEqual([
      3,
      3,
      [],
    ]);
  });

  test('only timeoutMs runs while authorize decides', async (context) => {
    useFakeTimers(context);
    const authorize = () => new Promise((resolve) => setTimeout(resolve, 9000, true));
    const both = open(
      socketPair(),
      { ...withKey, idleTimeoutMs: 100 },
      { authorize, idleTimeoutMs: 100 },
    );
    await pass(9000);
    expect(await stateOf(both)).toBe('resolved');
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

  test.for([
    [
      { code: 4401, reason: 'login expired' },
      /hung up, with code 4401 and reason "login expired"$/,
    ],
    [{ code: 1013, reason: '' }, /hung up, with code 1013$/],
    [{ code: 1006, reason: '' }, /with code 1006 \(a wrong serverKey/],
  ])('that closes with %o is reported so', async ([cause, pattern]) => {
    const socket = new MemorySocket();
    const connecting = connect(socket, { serverKey: server.publicKey });
    socket.hangUp(cause);
    expect(await errorOf(connecting)).toMatchObject({ ...failure(pattern), cause });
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
    ...[0, NaN, Infinity].map((maxMessageBytes) => [{ maxMessageBytes }, 'INVALID_PARAMETER']),
    ...[0, 99, NaN, 2 ** 31].map((idleTimeoutMs) => [{ idleTimeoutMs }, 'INVALID_PARAMETER']),
    [{ idleTimeoutMs: '100' }, 'INVALID_TYPE'],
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
    const textual = new PassThrough({ encoding: 'utf8' });
    expect(await stateOf(start(textual, valid))).toBe('INVALID_PARAMETER');
    expect([textual.destroyed, textual.readableFlowing]).toEqual([false, null]);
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
