/** The TCP server and client of examples/chat. */
import { expect, test } from 'vitest';
import { createApp } from '../../support/app.mjs';
import { run } from './examples.mjs';

test('two clients chat over TCP, and end when their input does', async (context) => {
  const cwd = createApp(context);
  const [port] = (await run(context, 'chat/tcp-server.mjs', cwd).nextLine()).match(/\d+$/);
  const first = run(context, 'chat/tcp-client.mjs', cwd, port);
  first.child.stdin.write('anyone?\n');
  expect(await first.nextLine()).toBe('anyone?');
  const second = run(context, 'chat/tcp-client.mjs', cwd, port);
  second.child.stdin.end('h\x1bi\n');
  expect([await first.nextLine(), await second.nextLine()]).toEqual(['h i', 'h i']);
  first.child.stdin.end();
  expect([(await first.exit)[0], (await second.exit)[0]]).toEqual([0, 0]);
});
