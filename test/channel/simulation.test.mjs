/**
 * Two programs talk at random over a slow connection, on a fake clock. A seed decides the whole run.
 * `RINGKEX_CHANNEL_SEEDS=3000` runs more seeds, and `-t 'seed 7$'` one of them.
 */
import assert from 'node:assert/strict';
import { acceptWith, connectWith } from 'ringkex/testing';
import { beforeEach, test, vi } from 'vitest';
import { seeded } from '../../support/data.mjs';
import { Line, TRANSPORTS } from './simulation/network.mjs';
import { Program } from './simulation/program.mjs';
import { tap } from './simulation/wiretap.mjs';
import { errorOf, server, settled, useFakeTimers } from './support.mjs';

const SEEDS = Number(process.env.RINGKEX_CHANNEL_SEEDS ?? 40);
const WINDOWS = [2 ** 24, 2 ** 21];

beforeEach(useFakeTimers);

/** Runs the clock until the promise settles. */
async function finish(promise, limitMs) {
  let over = false;
  void errorOf(promise).then(() => (over = true));
  for (const deadline = Date.now() + limitMs; ; await vi.advanceTimersToNextTimerAsync()) {
    if (vi.getTimerCount() === 0) await settled();
    if (over) return promise;
    assert(vi.getTimerCount() > 0 && Date.now() < deadline, 'a call hangs');
  }
}

async function simulate(seed) {
  const { bytes, below } = seeded(`simulation ${seed}`);
  const pick = (choices) => choices[below(choices.length)];
  const random = { below, pick };
  const trouble = pick(['none', 'none', 'rash programs', 'rash programs', 'cut', 'silence']);
  const timeouts = [0, 1].map(() =>
    pick([300, 1000, 3000, trouble === 'silence' ? 300 : Infinity]),
  );
  const unitMs = Math.min(...timeouts, 3000);
  // At its slowest, a server's window takes over three timeouts to cross.
  const lines = [0, 1].map(
    () => new Line(random, pick([1, unitMs / 10, unitMs / 10]), pick([2 ** 16, 2 ** 19])),
  );
  const [near, far] = [0, 1].map((side) => pick(TRANSPORTS)(lines[side], lines[1 - side]));
  const randomness = [[32, 64].map(bytes), [bytes(32)]];
  const faults = [];
  const closeArrived = tap(lines, randomness, (error) => faults.push(error));
  const channels = await finish(
    Promise.all([
      connectWith(near, { serverKey: server.publicKey, idleTimeoutMs: timeouts[0] }, randomness[0]),
      acceptWith(far, { key: server.privateKey, idleTimeoutMs: timeouts[1] }, randomness[1]),
    ]),
    10_000,
  );

  const run = { trouble, timeouts, lines, faults };
  if (trouble === 'cut' || trouble === 'silence') {
    setTimeout(
      () => {
        run.brokenAt = Date.now();
        for (const line of lines) line[trouble === 'cut' ? 'reset' : 'silence']();
      },
      below(pick([0.2, 1, 4]) * unitMs),
    );
  }
  const sides = channels.map(async (channel, side) => {
    const rash = trouble === 'rash programs';
    const program = new Program(channel, { random, unitMs, peerWindow: WINDOWS[1 - side], rash });
    const closing = errorOf(channel.closed).then((failure) => ({
      failure,
      endedAt: Date.now(),
      allArrived: closeArrived(0) && closeArrived(1),
    }));
    return { errors: await program.run(), ...program, ...(await closing) };
  });
  run.sides = await finish(Promise.all(sides), 1000 * unitMs);
  await vi.advanceTimersByTimeAsync(200 * unitMs);
  return run;
}

const same = (sent, got) =>
  typeof sent === 'string' ? sent === got : got instanceof Uint8Array && sent.equals(got);

function checkSide({ trouble, timeouts, brokenAt, sides }, index) {
  const [side, peer] = [sides[index], sides[1 - index]];
  const { received, ending, failure } = side;
  const gotAll = received.length === peer.sent.length;
  assert(
    received.every((message, i) => i < peer.sent.length && same(peer.sent[i], message)),
    'a message was changed, repeated or out of order',
  );
  assert(ending !== 'end' || gotAll, 'a message was lost with no error');

  if (!failure) assert(side.allArrived, 'closed resolved before all had arrived');
  if (!failure || !peer.failure)
    assert(gotAll || side.gaveUp, 'closed resolved, but a message was lost');

  const timedOut = /silent/.test(failure?.message);
  assert(
    !timedOut || (trouble === 'silence' && side.endedAt >= brokenAt),
    'a live peer was timed out',
  );
  if (trouble === 'silence')
    assert(side.endedAt <= brokenAt + timeouts[index] + 5, 'a dead peer was kept');

  if (failure?.code === 'CLOSED' && trouble === 'rash programs')
    assert(side.endedAt >= peer.endedAt + 5000, 'an abort was cut off early');

  const errors = ending instanceof Error ? [ending, ...side.errors] : side.errors;
  const mayBeCut = brokenAt <= side.endedAt || side.gaveUp || peer.gaveUp;
  for (const error of errors) {
    const expected =
      error.code === 'ABORTED' ? side.gaveUp || peer.gaveUp : error.code === 'CLOSED' && mayBeCut;
    assert(expected, `a call failed for no reason: ${error.stack}`);
  }
}

test.for([...Array(SEEDS).keys()])('seed %i', async (seed) => {
  const run = await simulate(seed);
  if (run.faults.length) throw run.faults[0];
  checkSide(run, 0);
  checkSide(run, 1);
  assert(
    run.lines.every((line) => line.closed),
    'a transport was left open',
  );
});
