/** The servers of examples/chat and examples/file-transfer, and the chat's TCP client. */
import { randomBytes } from 'node:crypto';
import { readFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'ringkex/channel';
import { importPublicKey } from 'ringkex/keys';
import { describe, expect, test, vi } from 'vitest';
import { createApp } from '../../support/app.mjs';
import { LOOPBACK } from '../../support/loopback.mjs';
import { portOf, run } from './examples.mjs';

const keyIn = (cwd, name) => importPublicKey(readFileSync(join(cwd, `${name}.pub.pem`)));

describe('the chat', () => {
  test('two clients talk over TCP, and end when their input does', async (context) => {
    const cwd = createApp(context);
    const port = await portOf(context, 'chat/tcp-server.mjs', cwd);
    const first = run(context, 'chat/tcp-client.mjs', cwd, port);
    first.child.stdin.write('anyone?\n');
    expect(await first.nextLine()).toBe('anyone?');
    const second = run(context, 'chat/tcp-client.mjs', cwd, port);
    second.child.stdin.end('h\x1bi\n');
    expect([await first.nextLine(), await second.nextLine()]).toEqual(['h i', 'h i']);
    first.child.stdin.end();
    expect([(await first.exit)[0], (await second.exit)[0]]).toEqual([0, 0]);
  });

  test('a member who stops reading is told why it is dropped, and delays nobody', async (context) => {
    const cwd = createApp(context);
    const port = await portOf(context, 'chat/tcp-server.mjs', cwd);
    const options = { serverKey: keyIn(cwd, 'chat'), context: 'example chat 1' };
    const idler = await connect(LOOPBACK.tcp.dial(port), options);
    await idler.send('here');
    await idler.receive();

    // The idler's window holds about 4,000 of these.
    const talker = await connect(LOOPBACK.tcp.dial(port), options);
    const batch = Array(100).fill('x'.repeat(4096));
    for (let i = 0; i < 55; i++) {
      batch.forEach((text) => talker.send(text));
      expect(await Promise.all(batch.map(() => talker.receive()))).toEqual(batch);
    }
    await expect(idler.closed).rejects.toMatchObject({
      code: 'ABORTED',
      reason: 'you fell too far behind',
    });
    await talker.close();
    await talker.closed;
  });
});

describe('the file transfer', () => {
  async function startServer(context) {
    const cwd = createApp(context);
    const port = await portOf(context, 'file-transfer/server.mjs', cwd);
    const options = { serverKey: keyIn(cwd, 'file-transfer'), context: 'example file transfer 1' };
    async function begin(name, bytes) {
      const channel = await connect(LOOPBACK.ws.dial(port), options);
      channel.send(name);
      channel.send(bytes);
      return channel;
    }
    /** Resolves to 'stored', or to the server's reason. */
    async function upload(name, bytes) {
      const channel = await begin(name, bytes);
      channel.close();
      return channel.closed.then(
        () => 'stored',
        (error) => error.reason ?? error,
      );
    }
    return { begin, upload, uploads: join(cwd, 'uploads') };
  }

  test('the sender learns whether its file was stored', async (context) => {
    const { upload, uploads } = await startServer(context);
    const bytes = randomBytes(3e6);
    expect(await upload('a file', bytes)).toBe('stored');
    // This one fails only after its last byte and its close have arrived.
    expect(await upload('a file', 'other')).toBe('the file could not be stored (EEXIST)');
    for (const name of ['', '..', '../up', 'a/b', 'a\\b', '.hidden', 'a\nb', Uint8Array.of(65)]) {
      expect(await upload(name, 'text')).toBe('that name is not allowed');
    }
    expect(readdirSync(uploads)).toEqual(['a file']);
    expect(bytes.equals(readFileSync(join(uploads, 'a file')))).toBe(true);
    rmSync(uploads, { recursive: true });
    expect(await upload('another', bytes)).toBe('the file could not be stored (ENOENT)');
  });

  test('nothing is kept of a file whose sender gives up', async (context) => {
    const { begin, uploads } = await startServer(context);
    const waitFor = (names) =>
      vi.waitFor(() => expect(readdirSync(uploads)).toEqual(names), { timeout: 60_000 });
    const channel = await begin('half', randomBytes(1000));
    await waitFor([expect.stringMatching(/^\./)]);
    channel.abort();
    await waitFor([]);
  });
});
