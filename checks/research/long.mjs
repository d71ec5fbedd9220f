/** Runs 100,000 exchanges of each scheme, or as many as the argument says, on each compiled backend. */
import { load } from '../../support/library.mjs';
import { assignedBackend, compiledBackends, runOn } from '../../support/research/backends.mjs';

const count = Number(process.argv[2] ?? 100_000);
if (!Number.isSafeInteger(count) || count < 1) {
  console.error(`Expected a number of exchanges, got ${process.argv[2]}`);
  process.exit(2);
}

/** The secret of one exchange, in hex, or undefined if the parties do not share one. */
function exchange(kem) {
  const { publicKey, privateKey } = kem.generateKeyPair();
  const { ciphertext, sharedSecret } = kem.encapsulate(publicKey.toBytes());
  try {
    const secret = Buffer.from(kem.decapsulate(privateKey, ciphertext));
    return secret.equals(sharedSecret) ? secret.toString('hex') : undefined;
  } catch (error) {
    if (error.code === 'INVALID_CIPHERTEXT') return undefined;
    throw error;
  }
}

if (assignedBackend) {
  for (const kem of Object.values(load('ringkex/research'))) {
    const secrets = Array.from({ length: count }, () => exchange(kem)).filter(Boolean);
    const disagreements = count - secrets.length;
    const repeats = secrets.length - new Set(secrets).size;
    console.log(
      `${kem.name} on ${load('ringkex').backend()}: ${count} exchanges, ${disagreements} disagreements, ${repeats} repeated secrets`,
    );
    if (disagreements || repeats) process.exitCode = 1;
  }
} else {
  const results = (await compiledBackends()).map(runOn);
  const passed = results.filter(Boolean).length;
  console.log(`${passed} passed, ${results.length - passed} failed, ${2 - results.length} skipped`);
}
