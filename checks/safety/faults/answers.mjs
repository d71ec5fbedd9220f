/** Faults in the real AVX-512 code. The addon must notice each as it loads, and stay on AVX2. */
import { ADDON_PATH } from '../../../tools/targets/addon.mjs';
import { loadAddon } from '../../../support/addon.mjs';
import { CORE, compileFor, linkAddon } from '../native/builds.mjs';
import { recordings } from '../subjects.mjs';
import { plantAmong } from './plant.mjs';

/** The one `source` that is built with the `edit`, and an `operation` that the fault would spoil. */
const FAULTS = {
  'one Keccak state': {
    source: 'sym/keccak.c',
    edit: ['sym/keccak_avx512.h', 'round < 24', 'round < 23'],
    operation: 'mlkemGenerate',
  },
  'the last Keccak lane': {
    source: 'sym/keccak_lanes.c',
    edit: ['sym/keccak_avx512.h', 'a[0] ^=', 'a[24][3] ^= round == 23, a[0] ^='],
    operation: 'mlkemGenerate',
  },
  'a zip of 16-bit lanes': {
    source: 'at512/barrett16.c',
    edit: ['vec/avx512.h', 'MIX16(0, 32), MIX16(8, 32)', 'MIX16(8, 32), MIX16(0, 32)'],
    operation: 'polyMultiply',
  },
  'a 52-bit product': {
    source: 'at512/shoup52.c',
    edit: ['vec/avx512.h', '_mm512_madd52hi_epu64', '_mm512_madd52lo_epu64'],
    operation: 'polyMultiply',
  },
  'the X25519 ladder': {
    source: 'x25519/x25519.c',
    edit: ['x25519/curve_ifma.h', '(0, 121665,', '(0, 121666,'],
    operation: 'xwingDecapsulate',
  },
  'the second X25519 comb': {
    source: 'x25519/x25519.c',
    edit: ['x25519/curve_ifma.h', '4 + a,', 'a == 2 ? 5 : 4 + a,'],
    operation: 'xwingEncapsulate',
  },
};

async function planted(cc, name, { source, edit, operation }) {
  if (!loadAddon(ADDON_PATH).cpu.avx512) return { unsupported: 'AVX-512' };
  const sources = plantAmong(CORE.sources, [source], name.replaceAll(' ', '-'), [edit]);
  const addon = loadAddon(await linkAddon(cc, await compileFor(cc, 'avx2', sources)));
  const { args, results } = (await recordings.avx2()).find((call) => call.name === operation);
  const copies = args.map((arg) => (ArrayBuffer.isView(arg) ? Uint8Array.from(arg) : arg));
  addon[operation](...copies);
  const differs = results.some((bytes, i) => bytes && Buffer.compare(copies[i], bytes) !== 0);
  return {
    findings: [
      ...(addon.cpu.avx512 ? ['the addon still uses AVX-512'] : []),
      ...(differs ? [`${operation} is wrong`] : []),
    ],
  };
}

/** @type {(tools: { gcc: object }) => Iterable<object>} */
export function* plantedAnswerChecks({ gcc }) {
  for (const [name, fault] of Object.entries(FAULTS)) {
    yield {
      name: `planted wrong answer: ${name}`,
      needs: ['gcc', 'addon'],
      run: () => planted(gcc, name, fault),
    };
  }
}
