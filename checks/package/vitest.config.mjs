/** The *.check.mjs files need the installed tarball, so `npm test` leaves them to run.mjs. */
export default {
  test: {
    include: ['*.check.mjs'],
    globalSetup: ['support/pack-and-install.mjs'],
    reporters: ['verbose'],
    maxWorkers: '100%',
    testTimeout: 600_000,
    hookTimeout: 600_000,
    server: { deps: { external: [/\/dist\//, /\/tools\//] } },
  },
};
