/**
 * A round trip passes even if ML-KEM's final conditional move does nothing, and so do the timing
 * checks. So the secret for an altered ciphertext is compared with J(z || c), computed by node:crypto.
 */
import { createHash } from 'node:crypto';
import { operations } from '../../../support/workload/calls.mjs';

const argument = (call, list, name) =>
  call[list][operations.get(call.name).params.findIndex((param) => param.name === name)];

export function checkRejection(calls) {
  const findings = [];
  for (const name of ['ML-KEM-512', 'ML-KEM-768', 'ML-KEM-1024']) {
    const generation = calls.find(({ label }) => label === `${name} exchange`);
    const rejection = calls.find(({ label }) => label === `${name} rejects implicitly`);
    const expected = createHash('shake256', { outputLength: 32 })
      .update(argument(generation, 'args', 'seed').subarray(32))
      .update(argument(rejection, 'args', 'ciphertext'))
      .digest();
    if (!expected.equals(argument(rejection, 'results', 'sharedSecret'))) {
      findings.push(`${name} does not give J(z || c) for an altered ciphertext`);
    }
  }
  return { findings };
}
