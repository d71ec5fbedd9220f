/** HPKE in Deno 2.1.4, whose node:crypto does not check the tag of an AES-GCM message. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { need } from '../../support/needs.mjs';
import { outputOf, tool, work } from './support/project.mjs';

test('in Deno 2.1.4, only true messages open', async (context) => {
  const report = await outputOf(
    need(context, tool('deno-2.1.4/deno'), 'Deno 2.1.4'),
    ['run', '--no-lock', '--cached-only', 'forgeries.js'],
    { env: { DENO_DIR: join(work, 'deno-2.1.4'), DENO_NO_UPDATE_CHECK: '1' } },
  );
  expect(report).toEqual({
    backend: 'wasm',
    // Without the host's fault, this check would show nothing.
    hostAcceptsWrongTag: true,
    outcomes: {
      true: ['the text'],
      altered: ['DECRYPTION_FAILED'],
      wrongKey: ['DECRYPTION_FAILED'],
    },
  });
});
