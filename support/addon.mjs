/** The addon's raw exports, from a load of its own, and the CPU that it runs on. */
import { existsSync, readFileSync } from 'node:fs';

/** Wine shows this file too. Under QEMU it describes the real CPU, so the variable stands in for it. */
const CPU_INFO = '/proc/cpuinfo';

/** The words in which Linux describes the CPU, or undefined on another system. */
export const cpuWords = (
  process.env.RINGKEX_CPU_REPORTS ??
  (existsSync(CPU_INFO) ? readFileSync(CPU_INFO, 'utf8') : undefined)
)?.split(/\s/);

/** Whether Linux lists this flag for the CPU. */
export const cpuReports = (flag) => cpuWords?.includes(flag) ?? false;

/** Whether this CPU has AVX-512, and the environment leaves it on. */
export const hasAvx512 = () =>
  cpuReports('avx512ifma') && !/\b(avx512|all)\b/.test(process.env.RINGKEX_CPU_WITHOUT ?? '');

/** `without` is a value for RINGKEX_CPU_WITHOUT, which the addon reads at each load. */
export function loadAddon(path, without = '') {
  const outer = process.env.RINGKEX_CPU_WITHOUT;
  const addon = { exports: {} };
  process.env.RINGKEX_CPU_WITHOUT = without;
  try {
    process.dlopen(addon, path);
    return addon.exports;
  } finally {
    if (outer === undefined) delete process.env.RINGKEX_CPU_WITHOUT;
    else process.env.RINGKEX_CPU_WITHOUT = outer;
  }
}
