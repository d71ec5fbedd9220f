/** The ratios that the project holds itself to: a rival's time over ours, in one interleaved run. */

const target = (runtime, row) => (backend, rival, atLeast) => ({
  runtime,
  row,
  backend,
  rival,
  atLeast,
});

function mlKem(size) {
  const inNode = target('node26', `ml-kem-${size}/exchange`);
  const inChromium = target('chromium', `ml-kem-${size}/exchange`);
  return [
    inNode('wasm', 'libcrux-wasm', 2),
    inNode('wasm', 'liboqs', 2.5),
    // Chromium has no ML-KEM-512.
    ...(size === 512 ? [] : [inChromium('wasm', 'webcrypto', 1.5)]),
    inNode('native', 'node-crypto', 3.5),
    inNode('native', 'libcrux-native', 1),
  ];
}

function product(ring, native, wasm) {
  const inNode = target('node26', `product/${ring}`);
  return [
    inNode('native', 'tfhe-native', native),
    ...(wasm ? [inNode('wasm', 'tfhe-wasm', wasm)] : []),
  ];
}

const xWing = target('node26', 'x-wing/exchange');

const NIST_HYBRIDS = ['mlkem768-p256', 'mlkem1024-p384'].map((id) =>
  target('node26', `${id}/exchange`)('native', 'webcrypto', 1),
);

const THROUGH_NOBLE = Object.entries({
  'ml-kem-768': 3,
  'x-wing': 10,
  'mlkem768-p256': 5,
  'mlkem1024-p384': 3,
}).map(([id, atLeast]) => target('node26', `noble/${id}/exchange`)('wasm', 'noble', atLeast));

const PLAIN_JAVASCRIPT = ['node20', 'node26', 'chromium'].map((runtime) =>
  target(runtime, 'ml-kem-768/exchange')('js', 'noble', 1.3),
);

const PRODUCTS = [
  ...product('1024-12289', 2, 2.5),
  ...product('1024-16760833', 1, 1.2),
  ...product('8192-49bit', 2),
  ...product('8192-4x59bit', 1.2, 1.5),
];

/** Rings in which only the addon has a target. */
const NATIVE_PRODUCTS = [
  ...product('256-8380417', 0.9),
  ...['1024-babybear', '2048-goldilocks', '2048-2p64', '65536-998244353'].flatMap((ring) =>
    product(ring, 1),
  ),
];

/** To beat every JavaScript and WASM rival, in each row that `covers` accepts. */
const inFirefox = (name, covers) => ({
  runtime: 'firefox',
  name,
  covers,
  backend: 'wasm',
  rival: 'any',
  atLeast: 1,
});

export const TARGETS = [
  target('chromium', 'seal/x-wing/short')('wasm', 'hpke', 3),
  ...mlKem(768),
  xWing('wasm', 'libsodium', 2.7),
  xWing('native', 'webcrypto', 4.5),
  ...PRODUCTS,
  ...NATIVE_PRODUCTS,
  ...NIST_HYBRIDS,
  ...THROUGH_NOBLE,
  ...PLAIN_JAVASCRIPT,
  ...mlKem(512),
  ...mlKem(1024),
  inFirefox('All key exchange', (id) => /^(ml-kem|x-wing)/.test(id)),
  inFirefox('The products above', (id) => PRODUCTS.some(({ row }) => row === id)),
];

const ceilings = (row, floorOf, limits) =>
  Object.entries(limits).map(([backend, atMost]) => ({
    runtime: 'node26',
    row,
    backend,
    floor: floorOf(backend),
    atMost,
  }));

const bareKem = (backend) => `floor-kem-${backend}`;

/** What a sealed message may cost: our time over that of the bare work in it, in the same run. */
export const CEILINGS = [
  ...ceilings('seal/x-wing/short', bareKem, { native: 1.3, wasm: 1.3 }),
  ...ceilings('seal/ml-kem-768/short', bareKem, { native: 2, wasm: 2.5 }),
  ...['seal/x-wing/long', 'seal/ml-kem-768/long'].flatMap((row) =>
    ceilings(row, () => 'floor-cipher', { native: 1.3, wasm: 2.5 }),
  ),
];
