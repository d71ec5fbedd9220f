import { randomBytes } from 'node:crypto';
import { beforeEach, expect, test } from 'vitest';
import { serveStatically } from '../../../support/demo/browser.mjs';
import { chats, outcomeOf } from './channel.mjs';
import { sendFile } from './files.mjs';

export function staticHost() {
  let host;
  beforeEach(async ({ demo, pageFolder }) => {
    if (host) return;
    host = await serveStatically(pageFolder);
    await demo.load(`${host.page}#channel`);
    await demo.until('#alone:not([hidden])');
    // With its host gone, the page can only be playing both parties.
    await host.close();
  });

  test('each card says that the page plays the server', async (context) => {
    const { demo } = context;
    for (const card of ['#channel', '#message-form']) {
      expect(await demo.text(`${card} .alone:not([hidden])`)).toContain('page plays the server');
    }
    expect(await outcomeOf(demo, '#chat-connect')).toMatch(/^Channel open This page, playing/);
    expect(await sendFile(context, randomBytes(3e6))).toMatch(/^Complete This page, playing/);
  });

  chats();
}
