/**
 * `npm run test:upload`: sends 200 MB from the demo's page in Chromium and in Firefox, and prints a
 * Markdown table. Fails on a wrong checksum, a logged error, or memory that grows with the file.
 */
import { deepEqual, equal, match, ok } from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { installPackages } from '../../tools/lib/project.mjs';
import { setUp } from '../../tools/setup.mjs';
import { startServer, temporaryFolder } from '../../support/demo/server.mjs';
import { residentBytes } from './process-memory.mjs';

const FILE_BYTES = 200e6;

/**
 * Memory rises with garbage and falls at each collection, so the limit is on its lowest point in the
 * second half of an upload. A side that kept the file would by then have grown by half of it.
 */
const MAX_GROWTH = 0.35 * FILE_BYTES;

/** The server reads slowly for this long, in which a page that did not wait would run far ahead. */
const SLOW_MS = 3000;

if (process.platform !== 'linux') throw new Error('This check reads memory from Linux’s /proc.');
await setUp();
installPackages('support');
const { buildPage } = await import('../../demo/build.mjs');
const { launchChromium, launchFirefox } = await import('../../support/browser.mjs');
const { openDemo } = await import('../../support/demo/browser.mjs');
const { findChromium, findFirefox } = await import('../../support/needs.mjs');

const BROWSERS = [
  ['Chromium', findChromium, launchChromium],
  ['Firefox', findFirefox, launchFirefox],
];

const folder = temporaryFolder();
const options = { key: join(folder.path, 'key.pem'), page: join(folder.path, 'page') };
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const megabytes = (bytes) => Math.round(bytes / 1e6);

/** Its path, and its CRC-32 by zlib. */
function makeFile(name, size) {
  const [path, bytes] = [join(folder.path, name), randomBytes(size)];
  writeFileSync(path, bytes);
  const checksum = gzipSync(bytes, { level: 0 }).subarray(-8, -4).reverse().toString('hex');
  return { path, checksum };
}

/** Resolves to each process's highest memory during an upload, and its lowest in the second half. */
async function measure(demo, pids, start) {
  const memory = pids.map(() => ({ highest: 0, lowest: Infinity }));
  await start();
  await demo.until('#file-verdict.idle', 'Sending');
  while ((await demo.texts('#file-verdict.idle')).length) {
    const isSecondHalf = (await demo.text('#file-progress')) >= 0.5;
    memory.forEach((side, i) => {
      const now = residentBytes(pids[i]);
      side.highest = Math.max(side.highest, now);
      if (isSecondHalf) side.lowest = Math.min(side.lowest, now);
    });
    await sleep(50);
  }
  return memory;
}

async function check(name, browser, server, file) {
  const demo = await openDemo(browser, server.url);
  await demo.until('#methods-status', 'same answer');
  const pids = [browser.process().pid, server.child.pid];
  const idle = pids.map(residentBytes);
  row(name, 'Before any upload', '', ...idle.map(megabytes));
  const make = () => demo.press('#file-make');
  async function slowAtFirst() {
    await demo.press('#file-slow');
    await make();
    void sleep(SLOW_MS).then(() => demo.press('#file-slow'));
  }
  for (const [source, start, checksum] of [
    ['Made by the page', make, ''],
    ['From disk', () => demo.pick(file.path), file.checksum],
    ['Read slowly at first', slowAtFirst, ''],
  ]) {
    const memory = await measure(demo, pids, start);
    match(await demo.text('#file-verdict'), new RegExp(`^Complete.* 200,000,000 .*${checksum}`));
    const sides = memory.map(({ lowest, highest }) =>
      [lowest, highest].map(megabytes).join(' to '),
    );
    row(name, source, parseFloat(await demo.text('#file-rate')), ...sides);
    memory.forEach(({ lowest }, i) => ok(lowest - idle[i] < MAX_GROWTH, 'memory grew'));
  }
  deepEqual(demo.uncaught, []);
  equal(server.errors(), '', 'the server logged an error');
}

try {
  await buildPage(options.page);
  const file = makeFile('random.bin', FILE_BYTES);
  console.log(`Node ${process.versions.node}, ${cpus()[0]?.model}.\n`);
  row('Browser', '200 MB', 'MB/s', 'Browser’s MB', 'Server’s MB');
  row('---', '---', ...Array(3).fill('---:'));
  for (const [name, find, launch] of BROWSERS) {
    const program = find();
    ok(program || !process.env.CI, `${name} is not installed`);
    if (!program) {
      console.error(`Skipped: ${name} is not installed.`);
      continue;
    }
    const server = await startServer(options);
    let browser;
    try {
      browser = await launch(program);
      await check(name, browser, server, file);
    } finally {
      await browser?.close();
      await server.stop();
    }
  }
  console.log('\nEvery checksum matched, and memory did not grow with the file.');
} finally {
  folder.remove();
}
