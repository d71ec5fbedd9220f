/** Runs once, before the checks. */
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { capture } from '../../../tools/lib/project.mjs';
import { install, tarball, userEnvironment, work } from './project.mjs';

export default async function () {
  // Outside CI, the checks that need the addon are skipped if it could not be built.
  const env = userEnvironment(process.env.CI ? {} : { RINGKEX_PACK_WITHOUT_ADDON: '1' });
  const output = await capture('npm', ['pack', '--pack-destination', work], { env });
  renameSync(join(work, output.trim().split('\n').at(-1)), tarball);
  await install('app', 'npm', ['install', tarball]);
}
