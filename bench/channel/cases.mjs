/** The channel's races. Each contender does `count` pieces of work, with both sides in this process. */
import { execFileSync } from 'node:child_process';
import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import tls from 'node:tls';
import { load } from '../../support/library.mjs';
import { LOOPBACK } from '../../support/loopback.mjs';
import { socketPair } from '../../support/sockets.mjs';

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

/** The rival encrypts and decrypts, with no framing, queue or promise. */
async function messages() {
  const message = randomBytes(65_536);
  const [far, near] = await open(socketPair());
  const parameters = ['chacha20-poly1305', randomBytes(32), randomBytes(12), { authTagLength: 16 }];
  return {
    count: 300,
    async ours(count) {
      for (let i = 0; i < count; i++) {
        await near.send(message);
        if ((await far.receive()).length !== message.length) throw new Error('a message was lost');
      }
    },
    theirs(count) {
      for (let i = 0; i < count; i++) {
        const [cipher, decipher] = [createCipheriv(...parameters), createDecipheriv(...parameters)];
        const sealed = cipher.update(message);
        cipher.final();
        decipher.setAuthTag(cipher.getAuthTag()).update(sealed);
        decipher.final();
      }
    },
  };
}

const GROUP = 'X25519MLKEM768';
const CONCURRENT = 10;

const inParallel = (connection) => (count) =>
  Promise.all(
    Array.from({ length: CONCURRENT }, async () => {
      for (let i = 0; i < count / CONCURRENT; i++) await connection();
    }),
  );

/** The fastest TLS setup: the client reuses its context and trusts one self-signed certificate. */
async function tlsConnection() {
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout -';
  const pem = execFileSync('openssl', request.split(' '), { stdio: 'pipe' });
  const shared = { ecdhCurve: GROUP, minVersion: 'TLSv1.3' };
  const server = tls.createServer({ ...shared, key: pem, cert: pem, noDelay: true }, (socket) =>
    socket.on('data', (data) => socket.write(data)),
  );
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const secureContext = tls.createSecureContext({ ...shared, ca: pem });
  const options = {
    host: '127.0.0.1',
    port: server.address().port,
    servername: 'localhost',
    secureContext,
  };
  return async () => {
    const socket = tls.connect(options).setNoDelay();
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
    name: 'A connection over loopback TCP',
    rival: '`node:tls`',
    start: connections,
  },
  {
    name: 'A 64 KiB message, in memory',
    rival: "`node:crypto`'s ChaCha20-Poly1305",
    start: messages,
  },
];
