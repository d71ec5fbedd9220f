/** Unpacks the packed tarball and copies the tests into it, so that they run on what is shipped. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { basename, join } from 'node:path';
import { capture, fromRoot } from '../../tools/lib/project.mjs';
import { vectorsDirectory } from '../../support/needs.mjs';
import { temporaryPath } from '../../support/workload/record.mjs';

/** The tests and what they import. dist/ is not among them, as it must come from the tarball. */
const AROUND = [
  'test',
  'support',
  'tools',
  'core-c',
  'ts',
  'wasm',
  'build/cores.cjs',
  'tsconfig.json',
];

/** Resolves to the package's folder. */
export async function stagePackage() {
  const cwd = temporaryPath();
  const stage = join(cwd, 'package');
  fs.mkdirSync(join(cwd, 'shared'), { recursive: true });
  await capture('npm', ['pack', '--pack-destination', cwd]);
  await capture('tar', ['xzf', fs.readdirSync(cwd).find((file) => file.endsWith('.tgz'))], { cwd });
  const filter = (path) => basename(path) !== 'node_modules';
  for (const path of AROUND)
    fs.cpSync(fromRoot(path), join(stage, path), { recursive: true, filter });
  for (const path of ['node_modules', 'test/node_modules', 'support/node_modules']) {
    fs.symlinkSync(fromRoot(path), join(stage, path));
  }
  if (fs.existsSync(vectorsDirectory))
    fs.symlinkSync(vectorsDirectory, join(cwd, 'shared/vectors'));
  return stage;
}

/**
 * A Node that is run by QEMU or by musl's loader cannot spawn `process.execPath` directly. This
 * returns NODE_OPTIONS that point `process.execPath` at a wrapper script.
 */
function restartable(command) {
  const [script, preload] = [temporaryPath(), `${temporaryPath()}.cjs`];
  const words = command.map((word) => `'${word}'`).join(' ');
  fs.writeFileSync(script, `#!/bin/sh\nexec ${words} "$@"\n`, { mode: 0o755 });
  fs.writeFileSync(preload, `process.execPath = ${JSON.stringify(script)};`);
  return `--require=${preload}`;
}

/**
 * Runs a machine's Node on the addon. Output goes to a file, as Node under Wine cannot use a pipe.
 */
export async function runOn(machine, command, args, { cwd, env }) {
  const log = temporaryPath();
  const file = fs.openSync(log, 'w');
  const child = spawn(command[0], [...command.slice(1), ...args], {
    cwd,
    stdio: ['ignore', file, file],
    env: {
      ...process.env,
      ...{ RINGKEX_BACKEND: 'native', NO_COLOR: '1', ...machine.env, ...env },
      NODE_OPTIONS: machine.pathOf ? '' : restartable(command),
    },
  });
  const [status, signal] = await once(child, 'exit');
  fs.closeSync(file);
  return { status: signal ?? status, output: fs.readFileSync(log, 'utf8') };
}
