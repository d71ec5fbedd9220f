/** Writes everything that follows from the operation table. None of it is committed. */
import { header, table } from './c.mjs';
import { factsHeader, factsModule } from './facts.mjs';
import { accessor, bindings } from './typescript.mjs';
import { fromRoot, writeFolder, writeIfChanged } from '../lib/project.mjs';
import { modules } from './table.mjs';

/** @type {() => void} */
export function generate() {
  writeIfChanged(fromRoot('build/generated/table.c'), table(modules));
  /** @type {Record<string, string>} */
  const sources = {};
  for (const module of modules) {
    const { name, facts = {} } = module;
    writeIfChanged(fromRoot(`build/generated/${name}_facts.h`), factsHeader(facts));
    writeIfChanged(fromRoot(`build/generated/${name}_ops.h`), header(module));
    sources[`${name}.facts.ts`] = factsModule(facts);
    sources[`${name}.bind.ts`] = bindings(module);
    sources[`${name}.ts`] = accessor(module);
  }
  writeFolder(fromRoot('ts/generated'), sources);
}
