/** Runs every scenario on the built package, and prints the backend and the findings as JSON. */
import { watchPackage } from './residue.mjs';
import { ADDON_PATH } from '../../tools/targets/addon.mjs';
import { ENTRIES } from '../../tools/lib/entries.mjs';
import { fromRoot } from '../../tools/lib/project.mjs';
import { load } from '../library.mjs';
import { interceptAddon } from '../workload/intercept.mjs';
import { scenariosFor } from './scenarios.mjs';

// The addon would draw its own randomness, which the scenarios need to repeat.
interceptAddon(ADDON_PATH, () => {});
const residueOf = watchPackage(fromRoot('dist'));
const library = Object.assign(
  {},
  ...ENTRIES.map((name) => load(name === 'index' ? 'ringkex' : `ringkex/${name}`)),
);
const findings = [];
for (const [name, scenario] of scenariosFor(library)) {
  for (const residue of await residueOf(scenario)) findings.push(`${name}: ${residue}`);
}
console.log(JSON.stringify({ backend: library.backend(), findings }));
