/** The project's files, and the pages of its manual. */
import { readFileSync, readdirSync } from 'node:fs';
import { fromRoot } from '../../tools/lib/project.mjs';

/** What these hold depends on the machine, and on what has been run. */
const UNLISTED = ['.git', 'node_modules', 'build', 'target'];

const below = (folder) =>
  readdirSync(fromRoot(folder), { withFileTypes: true })
    .filter(({ name }) => !UNLISTED.includes(name))
    .flatMap((entry) => {
      const path = folder + entry.name;
      return entry.isDirectory() ? [path, ...below(`${path}/`)] : [path];
    });

/** Every file and folder, from the root. */
export const PATHS = below('');
export const PAGES = PATHS.filter((path) =>
  /^(README|CHANGELOG|demo\/README|docs\/.*)\.md$/.test(path),
);

export const read = (path) => readFileSync(fromRoot(path), 'utf8').replaceAll('\r\n', '\n');
