/** The channel's races. Each contender does `count` pieces of work, with both sides in this process. */
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { load } from '../../support/library.mjs';
import { LOOPBACK } from '../../support/loopback.mjs';
import { socketPair } from '../../support/sockets.mjs';
import { SECURE_PAIRS, serveTls } from './tls.mjs';

const { xwing } = load('ringkex');
const { accept, connect } = load('ringkex/channel');
const { publicKey: serverKey, privateKey: key } = xwing.generateKeyPair();

const open = ([near, far]) => Promise.all([accept(far, { key }), connect(near, { serverKey })]);

/** The baseline is only the KEM calls that a pqNK handshake needs, each in its fastest form. */
function handshake() {
  return {
    count: 200,
    async ours(count) {
      for (let i = 0; i < count; i++) await open(socketPair());
    },
    theirs(count) {
      for (let i = 0; i < count; i++) {
        xwing.decapsulate(key, xwing.encapsulate(serverKey).ciphertext);
        const { publicKey, privateKey } = xwing.generateKeyPair();
        xwing.decapsulate(privateKey, xwing.encapsulate(publicKey.toBytes()).ciphertext);
      }
    },
  };
}

/** Resolves to a client's channel and its server's. */
async function channelsOver(kind) {
  const { listen, dial } = LOOPBACK[kind];
  const { promise, resolve } = Promise.withResolvers();
  const { port } = await listen((transport) => resolve(accept(transport, { key })));
  return Promise.all([connect(dial(port), { serverKey }), promise]);
}

function expectLength({ length }, size) {
  if (length !== size) throw new Error(`a message of ${size} bytes arrived with ${length}`);
}

/** The client sends as fast as it may, and the server takes each message. */
const stream = (kind, size, count) => async () => {
  const message = randomBytes(size);
  const [near, far] = await channelsOver(kind);
  const [client, server] = await SECURE_PAIRS[kind]();
  async function sendAll(end) {
    for (let i = 0; i < count; i++) {
      const full = end.send(message);
      if (full) await full;
    }
  }
  async function receiveAll() {
    for (let i = 0; i < count; i++) expectLength(await far.receive(), size);
  }
  const takeAll = (resolve) => {
    let left = count;
    server.onMessage = (taken) => {
      expectLength(taken, size);
      if (--left === 0) resolve();
    };
  };
  return {
    count,
    ours: () => Promise.all([receiveAll(), sendAll(near)]),
    theirs: () => Promise.all([new Promise(takeAll), sendAll(client)]),
  };
};

/** The client waits for each message to come back. */
const echo = (kind, size, count) => async () => {
  const message = randomBytes(size);
  const [near, far] = await channelsOver(kind);
  const [client, server] = await SECURE_PAIRS[kind]();
  server.onMessage = server.send;
  void (async () => {
    for await (const taken of far) await far.send(taken);
  })();
  return {
    count,
    async ours() {
      for (let i = 0; i < count; i++) {
        await near.send(message);
        expectLength(await near.receive(), size);
      }
    },
    async theirs() {
      for (let i = 0; i < count; i++) {
        client.send(message);
        expectLength(await new Promise((resolve) => (client.onMessage = resolve)), size);
      }
    },
  };
};

const CONCURRENT = 10;

const inParallel = (connection) => (count) =>
  Promise.all(
    Array.from({ length: CONCURRENT }, async () => {
      for (let i = 0; i < count / CONCURRENT; i++) await connection();
    }),
  );

async function tlsConnection() {
  const dial = await serveTls((socket) => socket.on('data', (data) => socket.write(data)));
  return async () => {
    const socket = dial();
    socket.write('hello');
    await once(socket, 'data');
    if (socket.isSessionReused()) throw new Error('the session was resumed');
    await once(socket.end().resume(), 'close');
  };
}

/** Each connection shakes hands, has one message echoed, and closes. */
async function connections() {
  const { listen, dial, closed } = LOOPBACK.tcp;
  const { port } = await listen(async (transport) => {
    const channel = await accept(transport, { key });
    for await (const message of channel) await channel.send(message);
  });
  async function connection() {
    const transport = dial(port);
    const channel = await connect(transport, { serverKey });
    await channel.send('hello');
    await channel.receive();
    await Promise.all([closed(transport), channel.close()]);
  }
  return { count: 50, ours: inParallel(connection), theirs: inParallel(await tlsConnection()) };
}

export const CASES = [
  {
    name: 'An X-Wing handshake, in memory',
    rival: 'Its KEM calls',
    start: handshake,
  },
  {
    name: 'A connection over TCP',
    rival: '`node:tls`',
    start: connections,
  },
  ...[
    ['tcp', 'TCP', '`node:tls`'],
    ['ws', '`ws`', '`ws` over TLS'],
  ].flatMap(([kind, over, rival]) => [
    { name: `A stream of 100-byte messages over ${over}`, rival, start: stream(kind, 100, 10_000) },
    { name: `An echo of 100 bytes over ${over}`, rival, start: echo(kind, 100, 500) },
    { name: `A stream of 60 kB messages over ${over}`, rival, start: stream(kind, 60_000, 200) },
  ]),
];
