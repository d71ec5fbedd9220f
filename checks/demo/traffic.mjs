/** The clients of the load test. Each action rejects if the server's answer is wrong. */
import { equal, match, ok } from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { Agent, request } from 'node:http';
import { fingerprintAndWipe, SCHEMES } from '../../demo/protocol/exchange.mjs';
import { sealMessage } from '../../demo/protocol/messages.mjs';
import { load } from '../../support/library.mjs';
import { sendRaw, UNFINISHED_REQUEST } from '../../support/demo/server.mjs';
import { channelActions } from './channel-traffic.mjs';

export const CONNECTIONS = 64;

export async function createTraffic({ url, port }) {
  const about = await (await fetch(`${url}/server.json`)).json();
  const serverKey = load('ringkex/keys').importPublicKey(about.publicKey);
  // Connections are used in rotation. Otherwise the server could close an idle one just as a
  // request is sent on it.
  const agent = new Agent({ keepAlive: true, scheduling: 'fifo', maxSockets: CONNECTIONS });

  const post = (path, body) =>
    new Promise((resolve, reject) => {
      const options = { host: '127.0.0.1', port, path, method: 'POST', agent, timeout: 30_000 };
      const outgoing = request(options, (response) => {
        const chunks = [];
        const { statusCode: status, headers } = response;
        response.on('data', (chunk) => chunks.push(chunk)).on('error', reject);
        response.on('end', () => resolve({ status, headers, body: Buffer.concat(chunks) }));
      });
      outgoing.on('timeout', () => outgoing.destroy(new Error('no answer')));
      outgoing.on('error', reject).end(body);
    });

  const exchange = (kem) => async () => {
    const { publicKey, privateKey } = kem.generateKeyPair();
    const { status, headers, body } = await post(`/exchange/${kem.name}`, publicKey.toBytes());
    equal(status, 200);
    const fingerprint = await fingerprintAndWipe(kem.decapsulate(privateKey, body));
    equal(headers['secret-fingerprint'], fingerprint, `a wrong ${kem.name} secret`);
  };

  async function message() {
    const text = randomBytes(16).toString('hex');
    const { sealed, openResponse } = await sealMessage(serverKey, text);
    const { status, body } = await post('/message', sealed);
    equal(status, 200);
    ok(`${Buffer.from(await openResponse(body))}`.endsWith(text), 'the reply to another message');
  }

  const channels = channelActions(port, serverKey);
  const refused = (path, body, status) => async () =>
    equal((await post(path, body)).status, status);
  const broken = (text) => async () =>
    match(await sendRaw(port, text, { hangUp: true }), /^HTTP\/1.1 400/);
  const badRequests = [
    refused('/exchange/X-Wing', Buffer.alloc(100), 400),
    refused('/exchange/ML-KEM-768', Buffer.alloc(1184, 255), 400),
    refused('/message', randomBytes(1200), 400),
    refused('/message', Buffer.alloc(64 * 1024), 413),
    broken('not HTTP\r\n\r\n'),
    broken(UNFINISHED_REQUEST),
  ];

  /** Keeps every connection busy with the `good` actions in turn, and every tenth request bad. */
  async function run(good, keepGoing) {
    // Bad requests are of the same kind as the good ones, so that each row measures one kind of
    // request.
    const kinds = new Set(
      good.map((action) => (action === channels.good ? channels.bad : badRequests)),
    );
    const bad = [...kinds].flat();
    const counts = { good: 0, bad: 0 };
    const failures = [];
    const client = async () => {
      while (keepGoing(counts) && failures.length === 0) {
        const isBad = (counts.good + counts.bad) % 10 === 9;
        const action = isBad ? bad[counts.bad++ % bad.length] : good[counts.good++ % good.length];
        await action().catch((error) => failures.push(error));
      }
    };
    await Promise.all(Array.from({ length: CONNECTIONS }, client));
    if (failures.length) throw failures[0];
    return counts;
  }

  const actions = new Map(SCHEMES.map((kem) => [kem.name, exchange(kem)]));
  actions.set('Sealed message', message).set('Channel', channels.good);
  return { backend: about.backend, actions, run, close: () => agent.destroy() };
}
