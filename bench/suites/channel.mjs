/**
 * Prints, as Markdown, the channel's speed against its targets, in Node 26. It needs `openssl`.
 *
 *     node bench/suites/channel.mjs [PATTERN]
 */
import { findNode26 } from '../../test/support/needs.mjs';
import { fromRoot, run } from '../../tools/lib/project.mjs';
import { hardware } from '../machine.mjs';

const node = findNode26();
if (!node) {
  console.error('Node 26 was not found, and its TLS is the rival; set NODE26 to its path.');
  process.exit(1);
}
console.log(`Node 26 on ${hardware()}\n`);
console.log('| Work, both sides | Backend | µs | Against | µs | Ratio of times | At most |');
console.log('| --- | --- | --: | --- | --: | --: | --: |');
for (const backend of ['native', 'wasm']) {
  const env = { ...process.env, RINGKEX_BACKEND: backend };
  const args = [fromRoot('bench/channel/race.mjs'), ...process.argv.slice(2)];
  if (!run(node, args, { env })) process.exitCode = 1;
}
