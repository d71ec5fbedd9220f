/** Programs that work between their calls, and await nothing else. The clock is fake. */
import { beforeEach, expect, test, vi } from 'vitest';
import { socketPair } from '../../support/sockets.mjs';
import { open, settled, useFakeTimers } from './support.mjs';

const COUNT = 20;
const NUMBERS = Array.from({ length: COUNT }, (_, i) => `${i}`);

beforeEach(useFakeTimers);

/** Resolves to the longest time for which `program` kept the event loop. */
async function longestHold(program) {
  let [held, longest, running] = [0, 0, true];
  const noteTurn = () => {
    held = 0;
    if (running) setImmediate(noteTurn);
  };
  noteTurn();
  await program(function work() {
    vi.setSystemTime(Date.now() + 15);
    longest = Math.max(longest, (held += 15));
  });
  running = false;
  return longest;
}

async function withBacklog() {
  const [near, far] = await open(socketPair());
  await Promise.all([...NUMBERS.map((number) => near.send(number)), near.close()]);
  await settled();
  return far;
}

async function* received(channel) {
  for (let next; (next = await channel.receive()) !== undefined;) yield next;
}

test.for([
  ['the channel', (channel) => channel],
  ['readable', (channel) => channel.readable],
  ['receive', received],
])('a loop over %s lets the event loop turn, though messages wait', async ([, messagesOf]) => {
  const far = await withBacklog();
  const taken = [];
  const longest = await longestHold(async (work) => {
    for await (const message of messagesOf(far)) work(taken.push(message));
  });
  expect(taken).toEqual(NUMBERS);
  expect(longest).toBeLessThanOrEqual(45);
});

test('so does a loop of sends', async () => {
  const [near] = await open(socketPair());
  const longest = await longestHold(async (work) => {
    for (const number of NUMBERS) work(await near.send(number));
  });
  expect(longest).toBeLessThanOrEqual(45);
});

test('calls that wait for the turn keep their order, and a cancelled one takes nothing', async () => {
  const far = await withBacklog();
  await far.receive();
  vi.setSystemTime(Date.now() + 1000);
  const stop = new AbortController();
  const calls = [far.receive(), far.receive({ signal: stop.signal }), far.receive()];
  stop.abort('stopped');
  expect(await Promise.all(calls.map((call) => call.catch(String)))).toEqual(['1', 'stopped', '2']);
});
