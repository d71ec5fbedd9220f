/** What a run's figures depend on, besides this project's code. */
import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, type } from 'node:os';
import { fromRoot } from '../tools/lib/project.mjs';
import { crateVersion } from './rivals/build.mjs';

function vectorUnits() {
  if (process.platform !== 'linux' || process.arch !== 'x64') return '';
  const info = readFileSync('/proc/cpuinfo', 'utf8');
  const [family, model] = ['cpu family', 'model'].map(
    (key) => info.match(`${key}\\s*: (\\d+)`)?.[1],
  );
  const widest = info.includes(' avx512f')
    ? 'AVX-512'
    : info.includes(' avx2')
      ? 'AVX2'
      : 'no AVX2';
  return ` (family ${family}, model ${model}, ${widest})`;
}

export const hardware = () =>
  `${cpus()[0].model.trim()}${vectorUnits()}, ${availableParallelism()} cores, ${type()} ${process.arch}`;

export function rivalVersions() {
  const { devDependencies } = JSON.parse(readFileSync(fromRoot('bench/package.json'), 'utf8'));
  return [
    ...['@noble/post-quantum', '@oqs/liboqs-js', 'libsodium-wrappers', 'hpke', 'ohttp-ts'].map(
      (name) => `${name} ${devDependencies[name]}`,
    ),
    ...['aws-lc-rs', 'libcrux-ml-kem', 'tfhe-ntt'].map((name) => `${name} ${crateVersion(name)}`),
  ];
}
