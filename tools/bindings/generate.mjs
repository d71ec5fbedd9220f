/** Writes everything that follows from the operation table. None of it is committed. */
import { header, table } from './c.mjs';
import { factsHeader, factsModule } from './facts.mjs';
import { accessor, bindings } from './typescript.mjs';
import { fromRoot, writeIfChanged } from '../lib/project.mjs';
import { modules } from './table.mjs';

/** @type {() => void} */
export function generate() {
  writeIfChanged(fromRoot('build/generated/table.c'), table(modules));
  for (const module of modules) {
    const facts = module.facts ?? {};
    writeIfChanged(fromRoot(`build/generated/${module.name}_facts.h`), factsHeader(facts));
    writeIfChanged(fromRoot(`ts/generated/${module.name}.facts.ts`), factsModule(facts));
    writeIfChanged(fromRoot(`build/generated/${module.name}_ops.h`), header(module));
    writeIfChanged(fromRoot(`ts/generated/${module.name}.bind.ts`), bindings(module));
    writeIfChanged(fromRoot(`ts/generated/${module.name}.ts`), accessor(module));
  }
}
