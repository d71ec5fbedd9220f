/** Faults in the real SHA-NI and VAES code, which single-stepping must find with the real workload. */
import { CORE } from '../native/builds.mjs';
import { STEPPED, checkSteps } from '../native/steps.mjs';
import { recordings } from '../subjects.mjs';
import { expecting, plantAmong } from './plant.mjs';

/**
 * Each fault goes before a `statement`, where `secret` is a byte. The narrower AES-NI loop has the
 * same source as the VAES loop, so there the fault applies only to the wider.
 */
const PLACES = {
  sha256: {
    source: 'sym/sha256.c',
    header: 'sym/sha256_ni.h',
    statement: 'add_reversed(hash, _mm_unpackhi_epi64(cdgh, abef));',
    secret: '(uint8_t)abef[0]',
    label: 'HPKE with HKDF-SHA256: no PSK',
  },
  vaes: {
    source: 'sym/aes_gcm.c',
    header: 'sym/aes_gcm_batches.h',
    statement: 'gcm->sum = WIDE_(reduce)(parts);',
    secret: '(WIDE_BLOCKS == 2 ? (uint8_t)parts[0][0] : 0)',
    label: 'AES-256-GCM in every loop',
  },
};

export const FAULTS = {
  branch: (secret) => `if (${secret} & 1) { __asm__ volatile("nop"); }`,
  address: (secret) => `static volatile uint8_t table[256]; table[${secret}]++;`,
};

async function planted(cc, feature, kind) {
  const { source, header, statement, secret, label } = PLACES[feature];
  const edit = [header, statement, `${FAULTS[kind](secret)} ${statement}`];
  const sources = plantAmong(CORE.sources, [source], `${feature}-${kind}`, [edit]);
  const calls = (await recordings.avx2()).filter((call) => call.label === label);
  const result = await checkSteps({ ...CORE, sources }, cc, feature, calls);
  const pattern = new RegExp(`^a secret ${kind} at (sha256_instructions|paired_mix_batches)`);
  return result.unsupported ? result : expecting([pattern], result.findings);
}

/** @type {(tools: { gcc: object }) => Iterable<object>} */
export function* plantedStepChecks({ gcc }) {
  for (const [feature, { title }] of Object.entries(STEPPED)) {
    for (const kind of Object.keys(FAULTS)) {
      yield {
        name: `planted in the ${title} code: a secret ${kind}`,
        needs: ['gcc', 'objdump', 'addon'],
        run: () => planted(gcc, feature, kind),
      };
    }
  }
}
