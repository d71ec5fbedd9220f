/** Runs once, before the checks. */
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { capture } from '../../../tools/lib/project.mjs';
import { install, tarball, userEnvironment, work } from './project.mjs';

export default async function () {
  const env = userEnvironment();
  const output = await capture('npm', ['pack', '--pack-destination', work], { env });
  renameSync(join(work, output.trim().split('\n').at(-1)), tarball);
  await install('app', 'npm', ['install', tarball]);
}
