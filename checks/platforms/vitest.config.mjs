import config from '../package/vitest.config.mjs';

/** Each tool already takes every core that it finds. */
export default {
  test: { ...config.test, globalSetup: ['../package/support/pack-and-install.mjs'], maxWorkers: 1 },
};
