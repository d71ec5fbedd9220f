/** Has the loader try many damaged copies of the addon, and prints what came of each. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fromRoot } from '../../tools/lib/project.mjs';
import { BEHIND_THE_GATE } from '../../tools/targets/checksum.mjs';
import { sectionsOf } from '../../tools/targets/sections.mjs';
import { HOST, addonFile } from '../../tools/targets/table.mjs';

const whole = readFileSync(fromRoot(addonFile(HOST)));
const sections = sectionsOf(whole).filter(({ size }) => size > 0);

function altered(change) {
  const copy = Buffer.from(whole);
  change(copy);
  return copy;
}

const flipped = (at) => altered((file) => (file[at] ^= 1 << (at % 8)));
const filled = (byte, parts) =>
  altered((file) => parts.forEach(({ start, size }) => file.fill(byte, start, start + size)));

function* copies() {
  yield ['whole', whole];
  for (const length of [0, 3, 8, 4096, whole.length >> 1, whole.length - 4, whole.length - 1]) {
    yield [`cut to ${length}`, whole.subarray(0, length)];
  }
  for (const byte of [0, 0xff]) {
    yield [`all ${byte}`, Buffer.alloc(whole.length, byte)];
    // The gate runs on this one, and would crash if it used any of these.
    const behind = sections.filter(({ name }) => BEHIND_THE_GATE.includes(name));
    const inner = behind.map(({ start, size }) => ({ start: start + 3, size: size - 6 }));
    yield [`${byte} behind the gate`, filled(byte, inner)];
  }
  for (const section of sections) {
    const { name, start, size } = section;
    yield [`${name} overwritten`, filled(0xcc, [section])];
    for (const at of [start, start + size - 1]) yield [`${name}, a bit at ${at}`, flipped(at)];
  }
  for (let back = 1; back < 64; back += 2) {
    yield [`a bit ${back} from the end`, flipped(whole.length - back)];
  }
}

// The raw operations have a loader of their own, which looks beside the folder that they are given.
const cores = fromRoot('build/cores.cjs');
const start = new Function('module', 'require', '__dirname', readFileSync(cores, 'utf8'));
const outcomes = {};
for (const [name, file] of copies()) {
  const folder = join(process.argv[2], name);
  mkdirSync(join(folder, 'dist/native'), { recursive: true });
  writeFileSync(join(folder, addonFile(HOST)), file);
  const module = {};
  start(module, createRequire(cores), join(folder, 'build'));
  try {
    outcomes[name] = typeof module.exports.mlkemCore().mlkemDecapsulate;
  } catch (error) {
    outcomes[name] = error.message;
  }
}
console.log(JSON.stringify(outcomes));
