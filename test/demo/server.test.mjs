import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { xwing } from 'ringkex';
import { sealRequest } from 'ringkex/hpke';
import { importPublicKey } from 'ringkex/keys';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { SCHEMES } from '../../demo/protocol/exchange.mjs';
import { sealMessage } from '../../demo/protocol/messages.mjs';
import { MAX_BODY_BYTES, serveRoutes } from '../../demo/server/http.mjs';
import {
  sendRaw,
  startServer,
  temporaryFolder,
  UNFINISHED_REQUEST,
} from '../../support/demo/server.mjs';

const folder = temporaryFolder();
// The key lies among the page's files, where a careless server would serve it.
const options = { key: join(folder.path, 'key.pem'), page: folder.path };
let server;

beforeAll(async () => {
  writeFileSync(join(folder.path, 'index.html'), '<!doctype html>');
  server = await startServer(options);
});

afterAll(async () => {
  await server.stop();
  folder.remove();
  expect(server.errors()).toBe('');
});

const post = (path, body, { url } = server) =>
  fetch(url + path, { method: 'POST', body, duplex: 'half' });
const bytesOf = async (response) => new Uint8Array(await (await response).arrayBuffer());
const keyOf = async ({ url }) =>
  importPublicKey((await (await fetch(`${url}/server.json`)).json()).publicKey);

async function startAnother(more) {
  const another = await startServer({ ...options, ...more });
  onTestFinished(another.stop);
  return another;
}

test.for(SCHEMES)('an exchange by $name agrees', async (kem) => {
  const { publicKey, privateKey } = kem.generateKeyPair();
  const response = await post(`/exchange/${kem.name}`, publicKey.toBytes());
  const secret = kem.decapsulate(privateKey, await bytesOf(response));
  const hash = createHash('sha256').update('ringkex demo fingerprint').update(secret).digest('hex');
  expect(response.headers.get('secret-fingerprint')).toBe(hash.slice(0, 32));
});

describe('sealed messages', () => {
  const textOf = async (bytes) => `${Buffer.from(await bytes)}`;

  test('a request with the demo’s label is answered, and its replay with other bytes', async () => {
    const { sealed, openResponse } = await sealRequest(await keyOf(server), Buffer.from('héllo'), {
      label: 'ringkex demo',
    });
    const first = await bytesOf(post('/message', sealed));
    const second = await bytesOf(post('/message', sealed));
    expect(second.subarray(32)).not.toEqual(first.subarray(32));
    expect(await textOf(openResponse(second))).toBe('I opened your 6-byte message: héllo');
  });

  test('one sealed before a restart opens after it', async () => {
    const key = join(folder.path, 'restart.pem');
    const before = await startAnother({ key });
    const { sealed, openResponse } = await sealMessage(await keyOf(before), 'still there?');
    await before.stop();
    const after = await startAnother({ key });
    expect(await textOf(openResponse(await bytesOf(post('/message', sealed, after))))).toContain(
      'still there?',
    );
  });

  test('several workers share one port and one key', async () => {
    const cluster = await startAnother({ key: join(folder.path, 'cluster.pem'), workers: 2 });
    const key = await keyOf(cluster);
    async function ask() {
      const { sealed, openResponse } = await sealMessage(key, 'anyone');
      return textOf(openResponse(await bytesOf(post('/message', sealed, cluster))));
    }
    // Simultaneous requests each open a connection, and those are spread over the workers.
    const replies = await Promise.all(Array.from({ length: 8 }, ask));
    for (const reply of replies) expect(reply).toContain('anyone');
  });
});

describe('bad requests', () => {
  const tooLong = new Uint8Array(MAX_BODY_BYTES + 1);
  const toAnotherKey = async () =>
    (await sealMessage(xwing.generateKeyPair().publicKey, '')).sealed;

  // Its header and length are right, but its X25519 point is zero.
  const ofLowOrder = async () => (await toAnotherKey()).fill(0, 7);

  test.for([
    ['a short key', '/exchange/X-Wing', () => 'abc', 400, /INVALID_LENGTH.*1216.*got 3/],
    ['an unreduced key', '/exchange/ML-KEM-768', () => Buffer.alloc(1184, 255), 400, /INVALID_KEY/],
    ['a low-order key', '/exchange/X-Wing', () => Buffer.alloc(1216), 400, /INVALID_KEY/],
    ['an empty message', '/message', () => '', 400, /DECRYPTION_FAILED/],
    ['a low-order message', '/message', ofLowOrder, 400, /DECRYPTION_FAILED/],
    ['a message to another key', '/message', toAnotherKey, 400, /DECRYPTION_FAILED/],
    ['a body at the limit', '/message', () => tooLong.subarray(1), 400, /DECRYPTION_FAILED/],
    ['a body past it', '/message', () => tooLong, 413, /at most 16384 bytes/],
    ['a streamed body past it', '/message', () => new Blob([tooLong]).stream(), 413, /at most/],
    ['a body of megabytes', '/message', () => Buffer.alloc(8 << 20), 413, /at most/],
    ['an unknown scheme', '/exchange/constructor', () => '', 404, /Nothing is served/],
    ['the wrong method', '/', () => '', 405, /takes GET/],
  ])('%s gets a status and a reason', async ([, path, body, status, reason]) => {
    const response = await post(path, await body());
    expect(response.status).toBe(status);
    expect(response.headers.get('content-type')).toMatch(/^text\/plain/);
    expect(await response.text()).toMatch(reason);
  });

  test.for([
    '/key.pem',
    '/../key.pem',
    '/%2e%2e/package.json',
    '//index.html',
    '/%',
    '/server/main.mjs',
  ])('%s is not served', async (path) => {
    const request = `GET ${path} HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\n\r\n`;
    expect(await sendRaw(server.port, request)).toMatch(/^HTTP\/1.1 404/);
  });

  test('broken HTTP is refused, and the server carries on', async () => {
    expect(await sendRaw(server.port, 'hello\r\n\r\n')).toMatch(/^HTTP\/1.1 400/);
    expect(
      await sendRaw(server.port, `GET / HTTP/1.1\r\nx: ${'x'.repeat(17_000)}\r\n\r\n`),
    ).toMatch(/^HTTP\/1.1 431/);
    expect(await sendRaw(server.port, UNFINISHED_REQUEST, { hangUp: true })).toMatch(
      /^HTTP\/1.1 400/,
    );
    expect((await fetch(server.url)).status).toBe(200);
  });
});

describe('the HTTP layer', () => {
  async function listen(answer) {
    const bare = serveRoutes(new Map([['/exchange/X-Wing', { method: 'POST', answer }]]), 500);
    await once(bare.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void bare.close().closeAllConnections());
    return bare.address().port;
  }

  test('ends a request that stalls', async () => {
    const port = await listen(() => ({ body: 'answered' }));
    const stalled = [UNFINISHED_REQUEST, 'POST /exch'].map((text) => sendRaw(port, text));
    for (const answer of await Promise.all(stalled)) expect(answer).toMatch(/^HTTP\/1.1 408/);
  });

  test('serves at most 1,000 requests on a connection', async () => {
    let answered = 0;
    const port = await listen(() => ({ body: `${++answered}` }));
    const request = 'POST /exchange/X-Wing HTTP/1.1\r\nhost: localhost\r\n';
    const text = `${request}\r\n`.repeat(1000) + `${request}connection: close\r\n\r\n`;
    expect(await sendRaw(port, text)).toContain('HTTP/1.1 503');
    expect(answered).toBe(1000);
  });

  test('logs its own fault, and tells the client nothing of it', async () => {
    const log = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    const fault = new Error('private detail');
    const port = await listen(() => Promise.reject(fault));
    const response = await post('/exchange/X-Wing', '', { url: `http://127.0.0.1:${port}` });
    expect([response.status, await response.text()]).toEqual([500, 'The server failed.\n']);
    expect(log).toHaveBeenCalledWith(fault);
  });
});

test.for(['/', '/?from=link', '/missing'])('%s comes with a strict policy', async (path) => {
  const { headers } = await fetch(server.url + path);
  expect(headers.get('content-security-policy')).toMatch(
    /^default-src 'none';.*frame-ancestors 'none'/,
  );
  expect(headers.get('content-security-policy')).not.toMatch(/'unsafe-|\*|data:/);
  expect(headers.get('x-content-type-options')).toBe('nosniff');
});

test('a bad option, or a port in use, stops the server with a reason', async () => {
  await expect(startAnother({ port: 'http' })).rejects.toThrow(/--port must be a whole number/);
  await expect(startAnother({ prot: 1 })).rejects.toThrow(/Usage/);
  await expect(startAnother({ port: server.port })).rejects.toThrow(/already in use/);
});

test('the server names its CPU, by which the page names the addon', async () => {
  expect((await (await fetch(`${server.url}/server.json`)).json()).arch).toBe(process.arch);
});
