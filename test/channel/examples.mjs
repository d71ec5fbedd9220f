/** Starts the programs in examples. */
import { start } from '../../support/channel/servers.mjs';
import { fromRoot } from '../../tools/lib/project.mjs';

export const run = (context, file, cwd, port = 0) =>
  start(context, process.execPath, [fromRoot('examples', file)], {
    cwd,
    env: { ...process.env, PORT: port },
  });

/** Starts a server, and resolves to its port. */
export const portOf = async (context, file, cwd) =>
  Number((await run(context, file, cwd).nextLine()).match(/\d+$/)[0]);
