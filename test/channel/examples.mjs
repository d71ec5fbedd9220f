/** Starts the programs in examples. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fromRoot } from '../../tools/lib/project.mjs';

export function run(context, file, cwd, port = 0) {
  const env = { ...process.env, PORT: port };
  const child = spawn(process.execPath, [fromRoot('examples', file)], {
    cwd,
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  context.onTestFinished(() => child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return { child, exit: once(child, 'exit'), nextLine: async () => (await lines.next()).value };
}
