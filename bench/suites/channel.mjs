/**
 * Prints, as Markdown, the channel's speed beside Node's own, in Node 26. It needs `openssl`.
 *
 *     node bench/suites/channel.mjs [PATTERN]
 */
import { findNode26 } from '../../support/needs.mjs';
import { fromRoot, run } from '../../tools/lib/project.mjs';
import { CASES } from '../channel/cases.mjs';
import { hardware } from '../machine.mjs';

const node = findNode26();
if (!node) {
  console.error('Node 26 was not found, and its TLS is the rival; set NODE26 to its path.');
  process.exit(1);
}
console.log(`Node 26 on ${hardware()}\n`);
console.log('| Work, both sides | Backend | µs | Against | µs | Ratio of times |');
console.log('| --- | --- | --: | --- | --: | --: |');
const only = new RegExp(process.argv[2] ?? '', 'i');
// Each race has a process of its own, so that none pays for another's garbage.
for (const [index, { name }] of CASES.entries()) {
  for (const backend of only.test(name) ? ['native', 'wasm'] : []) {
    const env = { ...process.env, RINGKEX_BACKEND: backend };
    if (!run(node, [fromRoot('bench/channel/race.mjs'), index], { env })) process.exitCode = 1;
  }
}
