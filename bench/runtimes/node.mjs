/** Node as a runtime: each session is a fresh process. */
import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { fromRoot } from '../../tools/lib/project.mjs';

export function startNode(execPath, built) {
  return {
    version: `Node ${execFileSync(execPath, ['-p', 'process.versions.node'], { encoding: 'utf8' }).trim()}`,
    open() {
      const child = fork(fromRoot('bench/runtimes/node-session.mjs'), [JSON.stringify(built)], {
        execPath,
        execArgv: ['--expose-gc', '--no-warnings'],
      });
      const exited = once(child, 'exit');
      return {
        async call(method, ...args) {
          child.send({ method, args });
          const stopped = exited.then(([code, signal]) => [
            { error: `Node stopped (${signal ?? code})` },
          ]);
          const [{ value, error }] = await Promise.race([once(child, 'message'), stopped]);
          if (error) throw new Error(error);
          return value;
        },
        close() {
          child.kill();
          return exited;
        },
      };
    },
    close() {},
  };
}
