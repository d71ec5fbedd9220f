/** recorder.mjs OUT [ADDON]: runs the workload on that addon, or on WASM, and saves its calls. */
import { writeFileSync } from 'node:fs';
import { serialize } from 'node:v8';
import { seeded } from '../data.mjs';
import { interceptAddon, interceptWasm } from './intercept.mjs';
import { workload } from './index.mjs';

const [out, addon] = process.argv.slice(2);
const calls = [];
let label;

const random = seeded('platform');
crypto.getRandomValues = (array) => (array.set(random.bytes(array.length)), array);
process.env.RINGKEX_BACKEND = addon ? 'native' : 'wasm';
const keep = (call) => calls.push({ label, ...call });
if (addon) interceptAddon(addon, keep);
else interceptWasm(keep);

for (const step of workload()) {
  label = step.label;
  await step.run();
}
writeFileSync(out, serialize(calls));
