/** Flow control: what a sender may send, and when a receiver gives credit back. */
import { describe, expect, test } from 'vitest';
import {
  ABORT,
  BYTES,
  CLOSE,
  CREDIT,
  DONE,
  MORE,
  PART,
  PING,
  TEXT,
  costOf,
  word,
} from '../../support/channel-format.mjs';
import { rawChannel } from './raw-peer.mjs';
import { TRANSPORTS, drain, errorOf, failure, open, stateOf, statesOf } from './support.mjs';

/** The raw peer's window, and the real server's. */
const [PEER_WINDOW, WINDOW] = [2 ** 18, 2 ** 21];

const shapesOf = (records) => records.map(([type, data]) => [type, data?.length ?? 0]);

describe('a sender', () => {
  /** Four records that use the peer's window to the last byte. */
  const FILLING = new Uint8Array(PEER_WINDOW - 4 * costOf(0));

  async function withoutCredit() {
    const raw = await rawChannel();
    void raw.channel.send(FILLING);
    expect((await raw.heard()).map(([type]) => type)).toEqual([MORE, MORE, MORE, BYTES]);
    return raw;
  }

  test("pays a record's length and 128", async () => {
    const { channel, record, heard } = await withoutCredit();
    const sending = channel.send('abc');
    record(CREDIT, word(130));
    expect([await heard(), await stateOf(sending)]).toEqual([[], 'pending']);
    record(CREDIT, word(1));
    expect([shapesOf(await heard()), await stateOf(sending)]).toEqual([[[TEXT, 3]], 'resolved']);
  });

  test("may be given credit up to the peer's window, and no further", async () => {
    const { channel, record } = await withoutCredit();
    record(CREDIT, word(PEER_WINDOW));
    expect(await stateOf(channel.closed)).toBe('pending');
    record(CREDIT, word(1));
    expect(await errorOf(channel.closed)).toMatchObject(failure('DECRYPTION_FAILED', /credit/));
  });

  test('keeps a copy of what waits, in order, and close waits behind it', async () => {
    const { channel, record, heard } = await withoutCredit();
    const message = Buffer.alloc(1000, 7);
    const calls = [channel.send(message), channel.send(''), channel.close()];
    message.fill(0);
    record(CREDIT, word(500));
    expect([await heard(), await statesOf(...calls)]).toEqual([[], Array(3).fill('pending')]);
    record(CREDIT, word(1000));
    expect(await heard()).toEqual([[BYTES, Buffer.alloc(1000, 7)], [TEXT], [CLOSE]]);
    expect(await statesOf(...calls)).toEqual(Array(3).fill('resolved'));
  });

  test('lets other records overtake data that waits, and abort drops it', async () => {
    const { channel, record, heard } = await withoutCredit();
    const calls = [channel.send('waits'), channel.close()];
    record(PING);
    record(CLOSE);
    channel.abort();
    expect(await heard()).toEqual([[CREDIT, word(0)], [DONE], [ABORT]]);
    expect(await statesOf(...calls)).toEqual(['ABORTED', 'ABORTED']);
  });
});

describe('a receiver', () => {
  const part = Buffer.alloc(PART);

  /** All the credit that has come, once a ping has called for what was being gathered. */
  async function repaid({ record, heard }) {
    const records = await heard();
    record(PING);
    records.push(...(await heard()));
    return records.reduce((sum, [, data]) => sum + data.readUInt32BE(), 0);
  }

  test('gives a cost back once, when the program takes the message', async () => {
    const raw = await rawChannel();
    raw.record(TEXT, 'a');
    raw.record(TEXT, 'bc');
    expect(await repaid(raw)).toBe(0);
    for (const length of [1, 2]) {
      await raw.channel.receive();
      expect([await repaid(raw), await repaid(raw)]).toEqual([costOf(length), 0]);
    }
    void raw.channel.receive();
    raw.record(BYTES);
    expect(await repaid(raw)).toBe(costOf(0));
  });

  test('gives back the parts of a message as soon as no whole message waits', async () => {
    const raw = await rawChannel();
    raw.record(MORE, 'a');
    expect(await repaid(raw)).toBe(costOf(1));
    raw.record(TEXT, 'bc');
    raw.record(MORE, 'def');
    expect(await repaid(raw)).toBe(0);
    await raw.channel.receive();
    expect(await repaid(raw)).toBe(costOf(2) + costOf(3));
    raw.record(TEXT);
    await raw.channel.receive();
    expect(await repaid(raw)).toBe(costOf(0));
  });

  test.for(['early', 'late'])(
    'whose reader is %s never holds back half its window',
    async (when) => {
      const { channel, record, heard } = await rawChannel();
      let owed = 0;
      for (let i = 0; i < 40; i++) {
        if (when === 'early') void channel.receive();
        record(BYTES, part);
        if (when === 'late') await channel.receive();
        owed += costOf(PART);
        for (const [, data] of await heard()) owed -= data.readUInt32BE();
        expect(owed).toBeLessThan(WINDOW / 2);
      }
    },
  );

  test('takes its window to the last byte, and fails at the next record', async () => {
    const { channel, record } = await rawChannel();
    for (let i = 0; i < 64; i++) record(BYTES, part.subarray(0, WINDOW / 64 - costOf(0)));
    expect(await stateOf(channel.closed)).toBe('pending');
    record(BYTES);
    const { messages, error } = await drain(channel);
    expect([messages.length, error]).toMatchObject([64, failure('LIMIT_EXCEEDED', /credit/)]);
  });
});

describe.for(TRANSPORTS)('over %s', ([, pair]) => {
  test('a message may be longer than the window', async () => {
    const [near, far] = await open(pair());
    await near.send(new Uint8Array(2 * WINDOW));
    expect((await far.receive()).length).toBe(2 * WINDOW);
  });

  test('a reader who stops holds the sender back, and can still send', async () => {
    const [near, far] = await open(pair());
    const fitting = Math.floor(WINDOW / costOf(50_000));
    for (let i = 0; i < fitting; i++) await near.send(new Uint8Array(50_000));
    const last = near.send(new Uint8Array(50_000));
    await far.send('the other way');
    expect([await near.receive(), await stateOf(last)]).toEqual(['the other way', 'pending']);
    void near.close();
    expect((await drain(far)).messages.length).toBe(fitting + 1);
  });
});
