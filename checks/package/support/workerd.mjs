/** Runs a worker's test handler in workerd, which opens no socket. */
import { expect } from 'vitest';
import { filesIn } from '../../../tools/lib/project.mjs';
import { need } from '../../../support/needs.mjs';
import { execute, tool, write } from './project.mjs';

/** The folder holds worker.js and what it imports. Resolves to the JSON that it logs after REPORT. */
export async function reportOfWorker(context, cwd, flags = []) {
  const workerd = need(context, tool('@cloudflare/workerd-linux-64/bin/workerd'), 'workerd');
  const others = filesIn(cwd).filter((file) => /\.(m?js|wasm)$/.test(file) && file !== 'worker.js');
  const modules = ['worker.js', ...others].map((file) => {
    return `(name = "${file}", ${file.endsWith('.wasm') ? 'wasm' : 'esModule'} = embed "${file}")`;
  });
  write(cwd, {
    'config.capnp': `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (services = [(name = "main", worker = (
        compatibilityDate = "2025-01-01",
        compatibilityFlags = ${JSON.stringify(flags)},
        modules = [${modules.join(',\n')}]))]);`,
  });
  const { status, stdout, stderr } = await execute(workerd, ['test', 'config.capnp'], { cwd });
  expect(status, stderr).toBe(0);
  return JSON.parse(/REPORT (.*)/.exec(stdout + stderr)[1]);
}
