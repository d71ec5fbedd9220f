/** Optional instructions: the addon finds them, they can be turned off, and no result changes. */
import { backend } from 'ringkex';
import { beforeEach, expect, test } from 'vitest';
import { ADDON_PATH } from '../../tools/targets/addon.mjs';
import { cpuReports, cpuWords, loadAddon } from '../../support/addon.mjs';
import { isAt512, operations } from '../../support/workload/calls.mjs';
import { record } from '../../support/workload/record.mjs';

beforeEach((context) => context.skip(backend() !== 'native', 'only the addon has any'));

const subsetsOf = (items) =>
  items.reduce((sets, item) => sets.flatMap((set) => [set, [...set, item]]), [[]]);

test('the addon uses what the kernel reports, less what is turned off', (context) => {
  context.skip(!cpuWords, 'only Linux lists them');
  const found = {
    aes: cpuReports('aes'),
    clmul: cpuReports('pclmulqdq') || cpuReports('pmull'),
    vaes: cpuReports('vaes') && cpuReports('vpclmulqdq'),
    sha256: cpuReports('sha_ni') || cpuReports('sha2'),
    sha3: cpuReports('sha3'),
    avx512: ['f', 'vl', 'dq', 'bw', 'ifma'].every((part) => cpuReports(`avx512${part}`)),
  };
  for (const names of subsetsOf(Object.keys(found))) {
    const off = Object.fromEntries(names.map((name) => [name, false]));
    expect(loadAddon(ADDON_PATH, names.join()).cpu).toEqual({ ...found, ...off });
  }
  expect(Object.values(loadAddon(ADDON_PATH, 'all').cpu)).not.toContain(true);
});

test.for(['aesni', 'ae', 'aes,,clmul', 'aes clmul', 'all,x'])(
  'the list "%s" is refused',
  (list) => {
    expect(() => loadAddon(ADDON_PATH, list)).toThrow('RINGKEX_CPU_WITHOUT must be');
  },
);

test('each operation writes the same bytes with any of its features off', async () => {
  const recorded = await record(ADDON_PATH);
  const calls = recorded.filter((call) => operations.get(call.name).cpu && !isAt512(call));
  expect(calls.length).toBeGreaterThan(0);
  const features = Object.keys(loadAddon(ADDON_PATH).cpu);
  for (const off of subsetsOf(features)) {
    const addon = loadAddon(ADDON_PATH, off.join());
    for (const { name, args, status, results } of calls) {
      if (!off.every((feature) => operations.get(name).cpu.includes(feature))) continue;
      const copies = args.map((arg) => (ArrayBuffer.isView(arg) ? Uint8Array.from(arg) : arg));
      const step = `${name} without [${off}]`;
      expect(addon[name](...copies), step).toBe(status);
      results.forEach(
        (bytes, i) => bytes && expect(Buffer.compare(copies[i], bytes), step).toBe(0),
      );
    }
  }
});
