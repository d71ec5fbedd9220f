/**
 * stored/format-1.json must never change: every release speaks it. It was written from the format's
 * description, over `ringkex/noise`, and not by the channel. For each side it has the key's seed, the
 * randomness, the messages, the first frames, and the digest of all frames as a byte stream.
 */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import * as ringkex from 'ringkex';
import { acceptWith, connectWith } from 'ringkex/testing';
import { expect, test } from 'vitest';
import { fromHex, toHex } from '../../support/data.mjs';
import { socketPair, streamPair, withLength } from '../../support/sockets.mjs';
import { drain } from './support.mjs';

const RUNS = JSON.parse(readFileSync(new URL('stored/format-1.json', import.meta.url)));

const messagesOf = ({ messages }) =>
  messages.flatMap(({ text, zeros, times = 1 }) =>
    Array(times).fill(text ?? new Uint8Array(zeros)),
  );
const shown = (messages) => messages.map((each) => (each.normalize ? each : toHex(each))).join();

async function replay({ kem, context, admitted, id, client, server }, pair) {
  const sides = [client, server];
  const [key, serverKey] = sides.map(
    ({ seed }) => seed && ringkex[kem].importPrivateKey(fromHex(seed)),
  );
  const sent = [[], []];
  const ends = pair((frame, from, deliver) => {
    sent[from].push(frame);
    deliver(1 - from, frame);
  });
  const outcomes = await Promise.allSettled([
    connectWith(
      ends[0],
      { serverKey: serverKey.publicKey, key, context },
      client.randomness.map(fromHex),
    ),
    acceptWith(
      ends[1],
      { key: serverKey, authorize: key && (() => admitted), context },
      server.randomness.map(fromHex),
    ),
  ]);
  expect(outcomes.map(({ value, reason }) => reason?.code ?? toHex(value.id))).toEqual(
    Array(2).fill(admitted ? id : 'REFUSED'),
  );
  for (const from of admitted ? [0, 1] : []) {
    const [writer, reader] = [outcomes[from].value, outcomes[1 - from].value];
    for (const message of messagesOf(sides[from])) void writer.send(message);
    void writer.close();
    const { messages, error } = await drain(reader);
    expect([shown(messages), error]).toEqual([shown(messagesOf(sides[from])), undefined]);
  }
  sides.forEach(({ firstFrames, streamSha256 }, from) => {
    expect(sent[from].slice(0, 4).map(toHex)).toEqual(firstFrames);
    const stream = Buffer.concat(sent[from].map(withLength));
    expect(createHash('sha256').update(stream).digest('hex')).toBe(streamSha256);
  });
}

const isLong = ({ client }) => client.messages.some(({ times }) => times);

test.for(RUNS.filter((run) => !isLong(run)))('$name', async (run) => {
  await replay(run, socketPair);
  await replay(run, streamPair);
});

// When to rekey is the same code on every backend, and the Noise vectors hold how.
if (ringkex.backend() === 'wasm')
  test.for(RUNS.filter(isLong))('$name', (run) => replay(run, socketPair));
