/** A channel's `readable` and `writable`. */
import { expect, test, vi } from 'vitest';
import { ABORT, CLOSE, TEXT } from '../../support/channel-format.mjs';
import { seeded } from '../../support/data.mjs';
import { socketPair } from '../../support/sockets.mjs';
import { rawChannel } from './raw-peer.mjs';
import { drain, errorOf, open, settled, stateOf, statesOf } from './support.mjs';

test('an upload is a pipe, and then closed', async () => {
  const [near, far] = await open(socketPair());
  const bytes = seeded('upload').bytes(3_000_000);
  const file = new Blob([bytes.subarray(0, 1_000_000), bytes.subarray(1_000_000)]);
  const upload = file
    .stream()
    .pipeTo(near.writable)
    .then(() => near.closed);
  const stored = [];
  await far.readable.pipeTo(new WritableStream({ write: (chunk) => void stored.push(chunk) }));
  expect([Buffer.concat(stored).equals(bytes), await stateOf(upload)]).toEqual([true, 'pending']);
  await far.close();
  await upload;
});

test('bytes that are too long for one message are sent as several, but text is not', async () => {
  const [near, far] = await open(socketPair(), {}, { maxMessageBytes: 2 });
  const writer = near.writable.getWriter();
  for (const chunk of [Uint8Array.of(1, 2, 3, 4, 5).buffer, Buffer.of(6, 7, 8, 9), Buffer.of()])
    await writer.write(chunk);
  expect(await stateOf(writer.write('abc'))).toBe('LIMIT_EXCEEDED');
  const { messages, error } = await drain(far);
  expect([messages.map((each) => [...each]), error.code]).toEqual([
    [[1, 2], [3, 4], [5], [6, 7], [8, 9], []],
    'ABORTED',
  ]);
});

test('readable piped to writable is an echo', async () => {
  const [near, far] = await open(socketPair());
  const echoing = far.readable.pipeTo(far.writable);
  void [near.send('a'), near.send(Uint8Array.of(1)), near.close()];
  expect(await drain(near)).toEqual({ messages: ['a', Uint8Array.of(1)] });
  await Promise.all([echoing, near.closed, far.closed]);
});

test('each is made once, and readable takes no message until it is read', async () => {
  const { channel, record } = await rawChannel();
  expect([channel.readable === channel.readable, channel.writable === channel.writable]).toEqual([
    true,
    true,
  ]);
  record(TEXT, 'a');
  await settled();
  expect(await channel.receive()).toBe('a');
});

test('a host without web streams loses nothing else', async (context) => {
  vi.stubGlobal('ReadableStream', undefined).stubGlobal('WritableStream', undefined);
  context.onTestFinished(vi.unstubAllGlobals);
  const [near, far] = await open(socketPair());
  for (const name of ['readable', 'writable']) {
    expect(() => near[name]).toThrow(expect.objectContaining({ code: 'UNAVAILABLE' }));
  }
  await Promise.all([near.send('a'), near.close()]);
  for await (const message of far) expect(message).toBe('a');
  await near.closed;
});

test.for([
  ['cancelling readable', ({ readable }, cause) => readable.cancel(cause)],
  ['aborting writable', ({ writable }, cause) => writable.abort(cause)],
  [
    'a source that fails',
    ({ writable }, cause) =>
      new ReadableStream({ pull: (stream) => stream.error(cause) }).pipeTo(writable),
  ],
  [
    'a sink that fails',
    ({ readable }, cause) =>
      readable.pipeTo(new WritableStream({ write: () => Promise.reject(cause) })),
  ],
])('%s aborts, and the cause stays on this side', async ([, act]) => {
  const { channel, record, heard } = await rawChannel();
  record(TEXT, 'a');
  const cause = new Error('private');
  await errorOf(act(channel, cause));
  expect(await heard()).toEqual([[ABORT]]);
  expect(await errorOf(channel.closed)).toMatchObject({ code: 'ABORTED', cause });
});

test('aborting writable does not wait for a write that has no credit', async () => {
  const { channel, heard } = await rawChannel();
  const writer = channel.writable.getWriter();
  const writing = writer.write(new Uint8Array(2 ** 20));
  await heard();
  expect(await statesOf(writing, writer.abort())).toEqual(['ABORTED', 'resolved']);
  expect(await heard()).toEqual([[ABORT]]);
});

test.for([
  [7, 'INVALID_TYPE'],
  ['\ud800', 'INVALID_PARAMETER'],
])('a chunk %j fails writable, and so aborts', async ([chunk, code]) => {
  const { channel, heard } = await rawChannel();
  expect(await stateOf(channel.writable.getWriter().write(chunk))).toBe(code);
  expect(await heard()).toEqual([[ABORT]]);
});

test('a chunk that comes after close aborts, as the peer would miss it', async () => {
  const { channel, heard } = await rawChannel();
  await channel.close();
  expect(await stateOf(channel.writable.getWriter().write('late'))).toBe('CLOSED');
  expect(await heard()).toEqual([[CLOSE], [ABORT]]);
});

test("the channel's failure reaches readable after the messages, and an idle writable at once", async () => {
  const { channel, record } = await rawChannel();
  const [reader, writer] = [channel.readable.getReader(), channel.writable.getWriter()];
  record(TEXT, 'a');
  record(ABORT, 'why');
  expect(await stateOf(writer.closed)).toBe('ABORTED');
  expect([(await reader.read()).value, await stateOf(reader.read())]).toEqual(['a', 'ABORTED']);
});

test('a pipe that is stopped leaves the next message to the next reader', async () => {
  const [near, far] = await open(socketPair());
  const stop = new AbortController();
  const piped = [];
  const sink = new WritableStream({ write: (message) => void piped.push(message) });
  const piping = far.readable.pipeTo(sink, { signal: stop.signal, preventCancel: true });
  await near.send('1');
  await settled();
  stop.abort();
  await errorOf(piping);
  await near.send('2');
  await settled();
  void [near.send('3'), near.close()];
  expect([piped, await far.receive()]).toEqual([['1'], '2']);
  const reader = far.readable.getReader();
  expect([(await reader.read()).value, (await reader.read()).done]).toEqual(['3', true]);
});
