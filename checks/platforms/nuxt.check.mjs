/** Nuxt's build for Cloudflare, in workerd. */
import { join } from 'node:path';
import { test } from 'vitest';
import { write } from '../package/support/project.mjs';
import { verify } from '../package/support/verify.mjs';
import { reportOfWorker } from '../package/support/workerd.mjs';
import { project, recipe, runTool } from './support/recipes.mjs';

test("with the recipe's setting, a route runs on WASM", async (context) => {
  const cwd = project('nuxt', {
    ...recipe('Nuxt on Cloudflare'),
    'app.vue': '<template><p>ringkex</p></template>',
    'server/api/job.js': `import * as api from '../../api.js';
      import { job } from '../../job.js';
      export default defineEventHandler(() => job(api));`,
  });
  await runTool(context, ['node_modules/nuxt/bin/nuxt.mjs', 'build'], cwd);
  const output = write(join(cwd, '.output/server'), {
    'worker.js': `import server from './index.mjs';
      export default { async test(_, env, context) {
        const response = await server.fetch(new Request('http://localhost/api/job'), env, context);
        console.log('REPORT ' + JSON.stringify(await response.json()));
      } };`,
  });
  await verify(await reportOfWorker(context, output, ['nodejs_compat']), 'wasm');
});
