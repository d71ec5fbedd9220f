/** Puts a run's figures into the docs. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installPackages, root, writeIfChanged } from '../../tools/lib/project.mjs';
import { chart } from './chart.mjs';
import { SECTIONS } from './tables.mjs';

/** Replaces what stands between `<!-- name -->` and `<!-- /name -->`, for each section. */
async function fill(folder, file, sections, results) {
  const filepath = join(folder, file);
  if (!existsSync(filepath)) return console.log(`There is no ${file}`);
  let page = readFileSync(filepath, 'utf8');
  for (const [name, render] of Object.entries(sections)) {
    const markers = new RegExp(`(<!-- ${name} -->).*?(<!-- /${name} -->)`, 's');
    if (!markers.test(page)) console.log(`${file} has no <!-- ${name} --> section`);
    page = page.replace(
      markers,
      (_, open, close) => `${open}\n\n${render(results) || 'Not run.'}\n\n${close}`,
    );
  }
  installPackages('.');
  const { format, resolveConfig } = await import('prettier');
  writeIfChanged(filepath, await format(page, { ...(await resolveConfig(filepath)), filepath }));
  console.log(`Wrote ${file}`);
}

/** @type {(results: object, folder?: string) => Promise<void>} */
export async function writeDocs(results, folder = root) {
  for (const [file, sections] of Object.entries(SECTIONS)) {
    await fill(folder, file, sections, results);
  }
  writeIfChanged(join(folder, 'docs/performance.svg'), chart(results));
  console.log('Wrote docs/performance.svg');
}
