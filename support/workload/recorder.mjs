/**
 * recorder.mjs [--no-relaxed-simd] OUT [ADDON]: runs the workload on that addon, or on WASM, and
 * saves its calls.
 */
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { serialize } from 'node:v8';
import { seeded } from '../data.mjs';
import { enableRelaxedSimd, hideRelaxedSimd } from '../relaxed.mjs';
import { interceptAddon, interceptWasm } from './intercept.mjs';
import { workload } from './index.mjs';

const { values, positionals } = parseArgs({
  options: { 'no-relaxed-simd': { type: 'boolean' } },
  allowPositionals: true,
});
const [out, addon] = positionals;
const calls = [];
let label;

const random = seeded('platform');
crypto.getRandomValues = (array) => (array.set(random.bytes(array.length)), array);
process.env.RINGKEX_BACKEND = addon ? 'native' : 'wasm';
if (values['no-relaxed-simd']) hideRelaxedSimd();
else enableRelaxedSimd();
const keep = (call) => calls.push({ label, ...call });
if (addon) interceptAddon(addon, keep);
else interceptWasm(keep);

for (const step of workload()) {
  label = step.label;
  await step.run();
}
writeFileSync(out, serialize(calls));
