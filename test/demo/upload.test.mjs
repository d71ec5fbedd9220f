/** Both halves of an upload, without a browser. */
import { xwing } from 'ringkex';
import { connect } from 'ringkex/channel';
import { expect, onTestFinished, test, vi } from 'vitest';
import { answerUpload } from '../../demo/protocol/upload-server.mjs';
import { upload } from '../../demo/protocol/upload-client.mjs';
import { CONTEXT, PIECE_BYTES } from '../../demo/protocol/upload.mjs';

const { publicKey: serverKey, privateKey } = xwing.generateKeyPair();

const CONTROLS = { signal: new AbortController().signal, isSlow: () => false, onProgress() {} };

function serve() {
  const [up, down] = [new TransformStream(), new TransformStream()];
  const served = answerUpload({ readable: up.readable, writable: down.writable }, privateKey);
  return { served, transport: { readable: down.readable, writable: up.writable } };
}

test('the checksum is CRC-32, however the file is divided', async () => {
  const channel = await connect(serve().transport, { serverKey, context: CONTEXT });
  for (const part of ['1234', '', '56789']) await channel.send(Buffer.from(part));
  await channel.close();
  let last;
  for await (last of channel);
  expect(JSON.parse(last)).toEqual({ bytes: 9, crc32: 0xcbf43926 });
});

test('text that is no order aborts the upload', async () => {
  const { served, transport } = serve();
  const channel = await connect(transport, { serverKey, context: CONTEXT });
  await channel.send('faster');
  await expect(channel.closed).rejects.toMatchObject({ reason: 'expected slow or fast' });
  await served;
});

test.for([
  ['shrinks', async () => new Uint8Array(5), 'The file changed'],
  ['cannot be read', () => Promise.reject(new Error('unreadable')), 'unreadable'],
])('a file that %s fails the upload, and frees the server', async ([, rest, why]) => {
  const { served, transport } = serve();
  const read = async (start) => (start ? rest() : new Uint8Array(PIECE_BYTES));
  const source = { size: 2 * PIECE_BYTES, read };
  await expect(upload(transport, { serverKey }, source, CONTROLS)).rejects.toThrow(why);
  await served;
});

test('the server waits before just those pieces that it is asked to read slowly', async () => {
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  let pieces = 0;
  const source = {
    size: 4 * PIECE_BYTES,
    read: async () => (pieces++, new Uint8Array(PIECE_BYTES)),
  };
  const isSlow = () => pieces === 2 || pieces === 3;
  await upload(serve().transport, { serverKey }, source, { ...CONTROLS, isSlow });
  expect(timers.mock.calls.filter(([, delay]) => delay === PIECE_BYTES / 2000)).toHaveLength(2);
});
