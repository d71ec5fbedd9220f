/** The limits on what users download, in bytes. They are stated here and nowhere else. */

const take = (names, from) => `export { ${names} } from '${from}';`;
const XWING = take('xwing', 'ringkex');

/**
 * Browser bundles. `limit` holds for `source` after minifying and brotli, and `withFallback` once
 * `fallbacks` are imported too. `noble` is the same from @noble/post-quantum.
 */
export const BUNDLES = [
  {
    name: '`mlkem768`',
    source: take('mlkem768', 'ringkex'),
    limit: 17_000,
    fallbacks: ['fallback/mlkem'],
    noble: take('ml_kem768', '@noble/post-quantum/ml-kem.js'),
  },
  {
    name: '`xwing`',
    source: XWING,
    limit: 26_000,
    fallbacks: ['fallback/xwing'],
    withFallback: 50_000,
    noble: take('ml_kem768_x25519', '@noble/post-quantum/hybrid.js'),
  },
  {
    name: '`xwing`, `seal` and `open`',
    source: XWING + take('seal, open', 'ringkex/hpke'),
    limit: 40_000,
    fallbacks: ['fallback/xwing', 'fallback/hpke'],
  },
  {
    name: '`xwing` and `connect`',
    source: XWING + take('connect', 'ringkex/channel'),
    limit: 40_000,
    fallbacks: ['fallback/xwing', 'fallback/channel'],
  },
  {
    name: '`ringkex/keys`',
    source: "export * from 'ringkex/keys';",
    limit: 41_000,
    fallbacks: ['fallback/xwing', 'fallback/mlkem', 'fallback/keys'],
  },
  {
    name: '`mlkem768p256`',
    source: take('mlkem768p256', 'ringkex'),
    limit: 40_000,
    fallbacks: ['fallback/nist'],
    noble: take('ml_kem768_p256', '@noble/post-quantum/hybrid.js'),
  },
  {
    name: '`createRing`',
    source: take('createRing', 'ringkex/poly'),
    limit: 61_000,
    fallbacks: ['poly/fallback'],
  },
  {
    name: '`newhope` and `nttru`',
    source: take('newhope, nttru', 'ringkex/research'),
    limit: 32_000,
    fallbacks: ['research/fallback'],
  },
];

export const sourceWithFallback = ({ source, fallbacks }) =>
  fallbacks.map((name) => `import 'ringkex/${name}';`).join('') + source;

/** A server that imports only `xwing`, bundled with its js module and not minified. */
export const SERVER_BUNDLE_LIMIT = 260_000;

export const TARBALL_LIMIT = 3_300_000;
