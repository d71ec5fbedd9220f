/** The pages of examples/chat and examples/file-transfer, in real browsers. */
import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createApp } from '../../support/app.mjs';
import { portOf } from './examples.mjs';
import { BROWSERS, useBrowser } from './pages.mjs';

describe.for(BROWSERS)('%s', (name) => {
  const visit = useBrowser(name);
  const visitExample = async (context, example, cwd) =>
    visit(context, `http://127.0.0.1:${await portOf(context, `${example}/server.mjs`, cwd)}`);

  test('chats, and shows a message as text', async (context) => {
    const page = await visitExample(context, 'chat', createApp(context));
    await (await page.waitForSelector('input:enabled')).type('<b>hi\n');
    const item = await page.waitForSelector('li');
    expect(await item.evaluate(({ textContent }) => textContent)).toBe('<b>hi');
  });

  test('sends a file, and shows its progress and a failure to store it', async (context) => {
    const cwd = createApp(context);
    const bytes = randomBytes(20e6);
    writeFileSync(join(cwd, 'photo'), bytes);
    const page = await visitExample(context, 'file-transfer', cwd);
    async function send() {
      await page.$eval('[role=status]', (status) => status.replaceChildren());
      await (await page.waitForSelector('input:enabled')).uploadFile(join(cwd, 'photo'));
      await page.waitForFunction(() => /Stored|Failed/.test(document.body.innerText));
      return page.$eval('[role=status]', ({ textContent }) => textContent);
    }
    expect(await send()).toBe('Stored photo');
    expect(await page.$eval('progress', ({ value, max }) => [value, max])).toEqual([20e6, 20e6]);
    expect(bytes.equals(readFileSync(join(cwd, 'uploads/photo')))).toBe(true);
    expect(await send()).toMatch(/^Failed: .*could not be stored \(EEXIST\)/);
  });
});
