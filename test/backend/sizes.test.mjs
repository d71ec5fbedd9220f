/** What a page downloads, with its WASM. */
import { expect, test } from 'vitest';
import { downloadSize } from '../../support/bundle.mjs';
import { BUNDLES, sourceWithFallback } from '../../support/sizes.mjs';
import { root } from '../../tools/lib/project.mjs';

test.for(BUNDLES)('$name is at most $limit bytes', async ({ source, limit }) => {
  expect(await downloadSize(source, root)).toBeLessThanOrEqual(limit);
});

test.for(BUNDLES.filter(({ withFallback }) => withFallback))(
  '$name with its fallback is at most $withFallback bytes',
  async (row) => {
    expect(await downloadSize(sourceWithFallback(row), root)).toBeLessThanOrEqual(row.withFallback);
  },
);
