/** Runs workers in workerd. */
import { expect } from 'vitest';
import { filesIn } from '../../../tools/lib/project.mjs';
import { start } from '../../../support/channel/servers.mjs';
import { need } from '../../../support/needs.mjs';
import { execute, tool, write } from './project.mjs';

const find = (context) =>
  need(context, tool('@cloudflare/workerd-linux-64/bin/workerd'), 'workerd');

/** The folder holds worker.js and what it imports. The last three add to the configuration. */
function configure(cwd, { flags = [], worker = '', services = '', sockets = '' }) {
  const others = filesIn(cwd).filter((file) => /\.(m?js|wasm)$/.test(file) && file !== 'worker.js');
  const modules = ['worker.js', ...others].map((file) => {
    return `(name = "${file}", ${file.endsWith('.wasm') ? 'wasm' : 'esModule'} = embed "${file}")`;
  });
  write(cwd, {
    'config.capnp': `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (sockets = [${sockets}], services = [(name = "main", worker = (
        compatibilityDate = "2025-01-01",
        compatibilityFlags = ${JSON.stringify(flags)},
        modules = [${modules.join(',\n')}], ${worker})), ${services}]);`,
  });
}

/** Runs the worker's test handler, which opens no socket. Resolves to the JSON that it logs after REPORT. */
export async function reportOfWorker(context, cwd, flags) {
  configure(cwd, { flags });
  const { status, stdout, stderr } = await execute(find(context), ['test', 'config.capnp'], {
    cwd,
  });
  expect(status, stderr).toBe(0);
  return JSON.parse(/REPORT (.*)/.exec(stdout + stderr)[1]);
}

/**
 * Serves the worker on loopback until the test ends, and resolves to its port. Whatever address the
 * worker connects to, it reaches `peerPort` on loopback.
 */
export async function serveWorker(context, cwd, peerPort) {
  configure(cwd, {
    worker: 'globalOutbound = "peer"',
    services: `(name = "peer", external = (address = "127.0.0.1:${peerPort}", http = ()))`,
    sockets: '(name = "http", address = "127.0.0.1:0", http = (), service = "main")',
  });
  const args = ['serve', 'config.capnp', '--control-fd=1'];
  return JSON.parse(await start(context, find(context), args, { cwd }).nextLine()).port;
}
