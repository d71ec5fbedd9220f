/**
 * Prints, as Markdown, the `js` backend's times beside noble's on Hermes, which is an interpreter.
 * Both go through React Native's Babel preset, in one script.
 */
import { createRequire } from 'node:module';
import { cpus } from 'node:os';
import { capture, fromRoot, installPackages, writeIfChanged } from '../../tools/lib/project.mjs';
import { bundle } from '../../support/bundle.mjs';
import { twoDigits } from '../report/figures.mjs';
import { median } from '../statistics.mjs';

if (process.platform !== 'linux' || process.arch !== 'x64') {
  console.error('Skipped: this suite has Hermes only for Linux x64');
  process.exit();
}
installPackages('bench/hermes');
const require = createRequire(fromRoot('bench/hermes/package.json'));
const hermes = fromRoot('bench/hermes/node_modules/hermes-engine-cli/linux64-bin/hermes');

const { text } = await bundle("import './hermes-program.mjs';", fromRoot('bench/suites'), {
  format: 'iife',
  alias: { ringkex: fromRoot('dist/esm/entry') },
});
const { code } = require('@babel/core').transformSync(text, {
  filename: 'program.js',
  configFile: false,
  compact: true,
  presets: [
    [
      require('@react-native/babel-preset'),
      { dev: false, enableBabelRuntime: false, unstable_transformProfile: 'default' },
    ],
  ],
});
const program = fromRoot('build/hermes-program.js');
writeIfChanged(program, code);
const rows = JSON.parse(await capture(hermes, ['-O', '-w', program]));

console.log("| On Hermes | ringkex | noble | noble's time over ours |\n| --- | --: | --: | --: |");
for (const { name, samples } of rows) {
  const [ours, noble] = samples.map(median);
  const cells = [`${twoDigits(ours)} ms`, `${twoDigits(noble)} ms`];
  console.log(`| ${name} | ${cells.join(' | ')} | ${twoDigits(noble / ours, Math.floor)}x |`);
}
const { version } = require('hermes-engine-cli/package.json');
const rounds = rows[0].samples[0].length;
console.log(`\nMedians of ${rounds} turns, in Hermes ${version} on ${cpus()[0].model.trim()}.`);
