/** The addon's raw exports, from a load of its own, and the CPU that it runs on. */
import { readFileSync } from 'node:fs';

/** Whether Linux lists this flag for the CPU. */
export const cpuReports = (flag) =>
  process.platform === 'linux' && readFileSync('/proc/cpuinfo', 'utf8').split(/\s/).includes(flag);

/** `without` is a value for RINGKEX_CPU_WITHOUT, which the addon reads at each load. */
export function loadAddon(path, without = '') {
  const outer = process.env.RINGKEX_CPU_WITHOUT;
  const addon = { exports: {} };
  process.env.RINGKEX_CPU_WITHOUT = without;
  try {
    process.dlopen(addon, path);
  } finally {
    if (outer === undefined) delete process.env.RINGKEX_CPU_WITHOUT;
    else process.env.RINGKEX_CPU_WITHOUT = outer;
  }
  return addon.exports;
}
