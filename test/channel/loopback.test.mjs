/** The `ws` package's sockets, and Node's TCP sockets, bare and as web streams. */
import { setTimeout } from 'node:timers/promises';
import { accept, connect } from 'ringkex/channel';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../support/data.mjs';
import { LOOPBACK } from '../../support/loopback.mjs';
import { client, drain, errorOf, server } from './support.mjs';

describe.for(Object.entries(LOOPBACK))('over %s', ([, { listen, dial, drop, closed }]) => {
  /** Both ends of a connection, the promises of their channels, and one of their both closing. */
  async function start(context, clientOptions, serverOptions) {
    let arrived;
    const arrival = new Promise((resolve) => (arrived = resolve));
    const { port, close } = await listen((far) => {
      const accepting = accept(far, { key: server.privateKey, ...serverOptions });
      void errorOf(accepting);
      arrived([far, accepting, closed(far)]);
    });
    context.onTestFinished(close);
    const near = dial(port);
    const connecting = connect(near, { serverKey: server.publicKey, ...clientOptions });
    const [nearClosed] = [closed(near), errorOf(connecting)];
    const [far, accepting, farClosed] = await arrival;
    return {
      ends: [near, far],
      sides: [connecting, accepting],
      over: Promise.all([nearClosed, farClosed]),
    };
  }

  test('long messages cross both ways to a late reader, and both sockets close', async (context) => {
    const { sides, over } = await start(
      context,
      { key: client.privateKey },
      { authorize: () => true },
    );
    const message = Buffer.from(seeded('long').bytes(3_000_000));
    const talks = (await Promise.all(sides)).map(async (channel) => {
      const sends = [message, message, message, 'end'].map(channel.send);
      await setTimeout(30);
      const [outcome] = await Promise.all([drain(channel), ...sends, channel.close()]);
      return (
        outcome.error ?? outcome.messages.map((each) => each === 'end' || message.equals(each))
      );
    });
    expect(await Promise.all(talks)).toEqual(Array(2).fill([true, true, true, true]));
    await over;
  });

  test.for([
    ['HANDSHAKE_FAILED', { context: 'other' }, {}],
    ['REFUSED', { key: client.privateKey }, { authorize: () => false }],
  ])('%s reaches both sides, and closes both sockets', async ([code, ...options], context) => {
    const { sides, over } = await start(context, ...options);
    expect(await Promise.all(sides.map(errorOf))).toMatchObject([{ code }, { code }]);
    await over;
  });

  test.for([0, 1])('a cut at end %i is CLOSED at both', async (end, context) => {
    const { ends, sides, over } = await start(context);
    const reads = (await Promise.all(sides)).map((channel) => errorOf(channel.receive()));
    drop(ends[end]);
    expect(await Promise.all(reads)).toMatchObject([{ code: 'CLOSED' }, { code: 'CLOSED' }]);
    await over;
  });

  test.for([0, 1])(
    'an abort by end %i in the midst of two floods reaches its peer',
    async (end, context) => {
      const { sides, over } = await start(context);
      const channels = await Promise.all(sides);
      for (const { send } of channels)
        for (let i = 0; i < 8; i++) void send(new Uint8Array(2 ** 20));
      await channels[end].receive();
      channels[end].abort('enough');
      expect((await drain(channels[1 - end])).error).toMatchObject({
        code: 'ABORTED',
        reason: 'enough',
      });
      await over;
    },
  );

  test('a server that is not there is an error', async () => {
    const { port, close } = await listen(() => {});
    close();
    const error = await errorOf(connect(dial(port), { serverKey: server.publicKey }));
    expect(error).toMatchObject({ code: 'CLOSED', cause: { code: 'ECONNREFUSED' } });
  });
});
