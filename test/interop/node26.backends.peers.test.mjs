import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { backend } from 'ringkex';
import { expect, test } from 'vitest';
import { capture, fromRoot } from '../../tools/lib/project.mjs';
import { createApp } from '../../support/app.mjs';
import { findNode26, need } from '../../support/needs.mjs';
import { expectAgreement, webCryptoComparisons } from './support.mjs';

test("secrets and keys go to and from Node 26's WebCrypto and node:crypto", async (context) => {
  const node = need(context, findNode26(), 'Node 26');
  const cwd = createApp(context);
  for (const file of ['node26-peer.mjs', 'webcrypto-peer.mjs']) {
    copyFileSync(fromRoot('test/interop', file), join(cwd, file));
  }
  const report = JSON.parse(await capture(node, ['node26-peer.mjs'], { cwd }));
  expect(report.backend).toBe(backend());
  for (const name of ['mlkem512', 'mlkem768', 'mlkem1024', 'xwing']) {
    expectAgreement(report.WebCrypto[name], webCryptoComparisons(name));
    // Four comparisons for each of three formats and two owners, and for the seedless key.
    if (name !== 'xwing') expectAgreement(report['node:crypto'][name], 4 * (3 * 2 + 1));
  }
  for (const name of ['mlkem768p256', 'mlkem1024p384']) {
    expectAgreement(report.WebCrypto[name], webCryptoComparisons(name));
  }
});
