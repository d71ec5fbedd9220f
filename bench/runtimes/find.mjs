/** The runtimes, each with a way to start it or the reason why it cannot be started. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { toolsDirectory } from '../../tools/lib/project.mjs';
import { findChromium, findFirefox, findNode26 } from '../../support/needs.mjs';
import { startNode } from './node.mjs';

const thisMajor = parseInt(process.versions.node);

function findNode20() {
  if (thisMajor === 20) return process.execPath;
  return [process.env.NODE20, join(toolsDirectory, 'node-20/bin/node')].find(
    (path) => path && existsSync(path),
  );
}

const node = (major, path) => ({
  id: `node${major}`,
  isNode: true,
  missing:
    !path &&
    `Node ${major} was not found; set NODE${major} to its path, or run \`micromamba create -y -p ${join(toolsDirectory, `node-${major}`)} -c conda-forge nodejs=${major}\``,
  start: (built) => startNode(path, built),
});

const browser = (name, path, debianPackage) => ({
  id: name.toLowerCase(),
  missing:
    !path &&
    `${name} was not found; install it (Debian: ${debianPackage}), or set ${name.toUpperCase()} to its path`,
  async start(built) {
    const launch = (await import('../../support/browser.mjs'))[`launch${name}`];
    const { startBrowser } = await import('./browser.mjs');
    return startBrowser(name, () => launch(path), built);
  },
});

/** The first one that is present gives the headline figures. */
export const RUNTIMES = [
  node(26, findNode26()),
  ...(thisMajor > 20 && thisMajor < 26 ? [node(thisMajor, process.execPath)] : []),
  node(20, findNode20()),
  browser('Chromium', findChromium(), 'chromium'),
  browser('Firefox', findFirefox(), 'firefox-esr'),
];
