import { afterEach, expect, test, vi } from 'vitest';
import { vectors } from './needs.mjs';

const ABSENT = '../shared/vectors/no-such-file.json';

/** As vitest's, its `skip` ends the test by throwing. */
const context = {
  skip(reason) {
    throw new Error(`skipped: ${reason}`);
  },
};

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test('a missing vector file fails its test in CI', () => {
  vi.stubEnv('CI', 'true');
  expect(() => vectors(context, 'no-such-file.json')).toThrow(
    `${ABSENT} is missing, and CI must have it`,
  );
});

test('elsewhere it skips the test, and says so', () => {
  vi.stubEnv('CI', '');
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  expect(() => vectors(context, 'no-such-file.json')).toThrow(`skipped: ${ABSENT} is missing`);
  expect(warn).toHaveBeenCalledWith(`Skipped: ${ABSENT} is missing`);
});
