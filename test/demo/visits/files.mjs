import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { CONTEXT } from '../../../demo/protocol/upload.mjs';
import { scriptServer } from '../scripted-server.mjs';

/** zlib's CRC-32, from the end of a gzip file. */
const checksumOf = (bytes) => gzipSync(bytes, { level: 0 }).subarray(-8).readUInt32LE();

const SETTLED = '#file-verdict:not(.idle)';

/** Resolves to the verdict. */
export async function sendFile({ demo, folder }, bytes, name = 'file.bin') {
  writeFileSync(join(folder, name), bytes);
  // The browser may announce the file a moment after it was picked.
  await demo.page.evaluate(() => document.querySelector('#file-verdict').classList.add('idle'));
  await demo.pick(join(folder, name));
  await demo.until(SETTLED);
  return demo.text('#file-verdict');
}

/** Starts the 200 MB, which the server reads slowly, and resolves once it is under way. */
async function startSlowly(demo) {
  await demo.press('#file-slow');
  onTestFinished(() => demo.press('#file-slow'));
  await demo.press('#file-make');
  await demo.until('#file-read', 'B');
}

async function expectIncomplete(demo, verdict) {
  await demo.until(SETTLED);
  expect(await demo.text('#file-verdict')).toMatch(verdict);
  expect(await demo.text('#file-progress')).toBe(0);
  expect(await demo.texts('#file-card [aria-disabled=true]')).toEqual(['Cancel']);
}

export function files() {
  test.for([0, 3_000_001])('a file of %i bytes arrives whole', async (size, context) => {
    const { demo } = context;
    const bytes = randomBytes(size);
    const checksum = checksumOf(bytes).toString(16).padStart(8, '0');
    expect(await sendFile(context, bytes, '&lt;.bin')).toBe(
      `Complete The server read ${size.toLocaleString('en')} bytes. Both sides got the CRC-32 ${checksum}.`,
    );
    expect(await demo.text('#file-name')).toMatch(/^&lt;\.bin, /);
    expect(await demo.text('#file-progress')).toBe(1);
    expect(await demo.text('#file-rate')).toMatch(/^[\d.]+ \w+\/s on average$/);
  });

  test('a slow server holds the page back, and Cancel stops it', async ({ demo }) => {
    await startSlowly(demo);
    await demo.until('#file-read', 'MB');
    const [sent, read] = (await demo.texts('#file-sent, #file-read')).map(parseFloat);
    expect(sent - read).toBeLessThan(3);
    expect(await demo.text('#file-progress')).toBeGreaterThan(0);
    await demo.press('#file-cancel');
    await expectIncomplete(demo, /^Cancelled/);
  });

  test('a cut is a failure', async ({ demo, proxy }) => {
    await startSlowly(demo);
    proxy.dropConnections();
    await expectIncomplete(demo, /^Upload failed CLOSED/);
  });

  test('a silent server is a failure', async ({ demo, proxy }) => {
    const expire = await demo.watchTimers();
    await startSlowly(demo);
    proxy.pause();
    const settled = () => expire().then(() => demo.texts(SETTLED));
    await expect.poll(settled, { timeout: 60_000, interval: 20 }).toHaveLength(1);
    await expectIncomplete(demo, /^Upload failed CLOSED.*silent/);
  });

  const bytes = randomBytes(1000);
  const right = { bytes: bytes.length, crc32: checksumOf(bytes) };
  const close = (channel) => channel.close();
  const cut = (_, socket) => setImmediate(() => socket.terminate());

  test.for([
    ['is cut off before its checksum', { bytes: right.bytes }, cut, /CLOSED/],
    ['is cut off after its checksum', right, cut, /CLOSED/],
    ['closes without a checksum', { bytes: right.bytes }, close, /without a checksum/],
    ['has another checksum', { ...right, crc32: right.crc32 + 1 }, close, /differs/],
    ['has another length', { ...right, bytes: 999 }, close, /differs/],
  ])('it fails if the server reads all, but %s', async ([, report, end, why], context) => {
    await scriptServer(context, '/upload', CONTEXT, async (channel, socket) => {
      while ((await channel.receive()) !== undefined);
      await channel.send(JSON.stringify(report));
      await end(channel, socket);
    });
    expect(await sendFile(context, bytes)).toMatch(/^Upload failed/);
    await expectIncomplete(context.demo, why);
  });

  test('Cancel stands, even if the right checksum is on its way', async (context) => {
    const { demo, proxy } = context;
    await scriptServer(context, '/upload', CONTEXT, async (channel) => {
      while ((await channel.receive()) !== undefined);
      proxy.pause();
      await channel.send(JSON.stringify(right));
      await channel.close();
      await demo.press('#file-cancel');
    });
    expect(await sendFile(context, bytes)).toMatch(/^Cancelled/);
    proxy.mend();
    // A round trip of its own gives the checksum time to arrive.
    await demo.press('#exchange-form .primary');
    await demo.verdict();
    await expectIncomplete(demo, /^Cancelled/);
  });
}
