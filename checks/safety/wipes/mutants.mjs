/** Leaves out each wipe in turn, and prints as JSON those whose absence no scenario detects. */
import { pathToFileURL } from 'node:url';
import { fromRoot } from '../../../tools/lib/project.mjs';
import { bundleWithSwitches } from './switches.mjs';

const bundle = fromRoot('build/safety/switched-wipes.mjs');
const wipes = await bundleWithSwitches(bundle);

const { watchPackage } = await import('../../../support/js-wiping/residue.mjs');
const { scenariosFor } = await import('../../../support/js-wiping/scenarios.mjs');
const residueOf = watchPackage(bundle);
const reachedBy = wipes.map(() => new Set());
let running, skipped;
globalThis.skipsWipe = (index) => {
  if (running) reachedBy[index].add(running);
  return index === skipped;
};

const findings = [];
for (const [name, scenario] of scenariosFor(await import(pathToFileURL(bundle)))) {
  running = scenario;
  for (const residue of await residueOf(scenario)) findings.push(`${name}: ${residue}`);
}
running = undefined;

async function leavesSecret(scenario, without) {
  skipped = without;
  return (await residueOf(scenario)).length > 0;
}

/** The scenario must leave no secret with the wipe put back, or the finding had another cause. */
async function absenceIsDetected(index) {
  for (const scenario of reachedBy[index]) {
    if (await leavesSecret(scenario, index)) return !(await leavesSecret(scenario, undefined));
  }
  return false;
}

// A secret that is left with every wipe in place would make them all look needed.
if (findings.length === 0) {
  for (const [index, wipe] of wipes.entries()) {
    if (await absenceIsDetected(index)) continue;
    const why = reachedBy[index].size > 0 ? 'finds a secret left without' : 'reaches';
    findings.push(`no scenario in support/js-wiping ${why} ${wipe}`);
  }
}
if (wipes.length === 0) findings.push('no wipe was found in ts/');
console.log(JSON.stringify({ findings, summary: `${wipes.length} wipes` }));
