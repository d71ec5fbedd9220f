/** The server of examples/request. */
import { once } from 'node:events';
import { request } from 'node:http';
import { sealRequest } from 'ringkex/hpke';
import { importPublicKey } from 'ringkex/keys';
import { expect, test } from 'vitest';
import { utf8 } from '../lib/hpke.mjs';
import { startExample } from './example.mjs';

const keyAt = async (url) => importPublicKey(await (await fetch(`${url}/server.pub.pem`)).text());
const post = (url, body) => fetch(`${url}/shout`, { method: 'POST', body });

/** The answer, or the status of a refusal. */
async function ask(url, key, label = 'example shout 1') {
  const { sealed, openResponse } = await sealRequest(key, utf8('hi'), { label });
  const response = await post(url, sealed);
  if (!response.ok) return response.status;
  return new TextDecoder().decode(await openResponse(await response.arrayBuffer()));
}

test('it replaces its key with no gap, and then refuses the old one', async (context) => {
  const { url, passAnHour } = await startExample(context);
  const keys = [await keyAt(url)];
  const answers = () => Promise.all(keys.map((key) => ask(url, key)));
  expect(await answers()).toEqual(['HI']);
  for (const expected of [
    ['HI', 'HI'],
    [400, 'HI', 'HI'],
  ]) {
    await passAnHour();
    keys.push(await keyAt(url));
    expect(await answers()).toEqual(expected);
  }
});

test('it refuses a bad request, and a long one before its body, and carries on', async (context) => {
  const { url } = await startExample(context);
  const key = await keyAt(url);
  expect(await ask(url, key, 'another label')).toBe(400);
  for (const size of [0, 5, 16_384])
    expect((await post(url, new Uint8Array(size))).status).toBe(400);

  const begin = (headers) =>
    request(`${url}/shout`, { method: 'POST', headers }).on('error', () => {});
  for (const [headers, status] of [
    [{ 'content-length': 16_385 }, 413],
    [{ 'transfer-encoding': 'chunked' }, 411],
  ]) {
    const unfinished = begin(headers);
    unfinished.flushHeaders();
    expect((await once(unfinished, 'response'))[0].statusCode).toBe(status);
    unfinished.destroy();
  }
  const abandoned = begin({ 'content-length': 100 });
  await new Promise((resolve) => abandoned.write('half', resolve));
  abandoned.destroy();
  expect(await ask(url, key)).toBe('HI');
});
