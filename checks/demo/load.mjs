/**
 * `npm run load [-- --seconds 3]`: loads a demo server of its own, on loopback, and prints a
 * Markdown table. Fails on a wrong secret or status, a crash, a logged error, or growing memory.
 */
import { equal, ok } from 'node:assert/strict';
import { once } from 'node:events';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { setUp } from '../../tools/setup.mjs';
import { startServer, temporaryFolder } from '../../support/demo/server.mjs';

// Room for compiled code and the allocator's slack.
const LIVE_GROWTH = 2e6;
const RESIDENT_GROWTH = 1.25;

const { values } = parseArgs({ options: { seconds: { type: 'string', default: '3' } } });
const seconds = Number(values.seconds);
if (!(seconds >= 1 && seconds <= 60)) {
  console.error(`--seconds is the length of each row, from 1 to 60; got "${values.seconds}"`);
  process.exit(1);
}

await setUp();
const { CONNECTIONS, createTraffic } = await import('./traffic.mjs');
const folder = temporaryFolder();
const server = await startServer({ key: join(folder.path, 'key.pem'), page: folder.path }, [
  '--expose-gc',
  `--import=${new URL('probe.mjs', import.meta.url)}`,
]);

async function probe() {
  server.child.send('usage');
  return (await once(server.child, 'message', { signal: AbortSignal.timeout(30_000) }))[0];
}

const whole = (value) => Math.round(value).toLocaleString('en');
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

try {
  const { backend, actions, run, close } = await createTraffic(server);
  const all = [...actions.values()];
  await run(all, ({ good }) => good < 8000);
  const warm = await probe();

  console.log(
    `Node ${process.versions.node}, ${backend} backend, ${cpus()[0]?.model}, ${CONNECTIONS} connections.\n`,
  );
  row(
    'Requests',
    'Exchanges a second',
    'Server CPU each (µs)',
    'Bad ones refused',
    'Live MB',
    'Resident MB',
  );
  row('---', ...Array(5).fill('---:'));
  row('After warm-up', '', '', '', megabytes(warm.live), megabytes(warm.resident));
  let last = warm;
  for (const name of ['X-Wing', 'ML-KEM-768', 'Sealed message', 'Channel', 'All kinds in turn']) {
    const start = performance.now();
    const { good, bad } = await run(
      actions.has(name) ? [actions.get(name)] : all,
      () => performance.now() - start < 1000 * seconds,
    );
    const rate = (1000 * good) / (performance.now() - start);
    const now = await probe();
    row(
      name,
      whole(rate),
      whole((now.cpu - last.cpu) / good),
      whole(bad),
      megabytes(now.live),
      megabytes(now.resident),
    );
    last = now;
  }
  close();

  ok(last.live - warm.live < LIVE_GROWTH, 'live memory grew');
  ok(last.resident < RESIDENT_GROWTH * warm.resident, 'resident memory grew');
  equal(server.errors(), '', 'the server logged an error');
  console.log('\nNo wrong secret, no crash, and flat memory.');
} finally {
  await server.stop();
  folder.remove();
  process.stderr.write(server.errors());
}
