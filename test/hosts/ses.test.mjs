/** A default Compartment of SES, which has neither WebAssembly nor float arrays. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createApp } from '../../support/app.mjs';
import { bundle } from '../../support/bundle.mjs';
import { capture, fromRoot, root } from '../../tools/lib/project.mjs';

const PROGRAM = `import 'ringkex/fallback';
  import 'ringkex/poly/fallback';
  import { backend, xwing } from 'ringkex';
  import { open, seal } from 'ringkex/hpke';
  import { createRing } from 'ringkex/poly';

  const { publicKey, privateKey } = xwing.generateKeyPair();
  const { ciphertext, sharedSecret } = xwing.encapsulate(publicKey.toBytes());
  const ring = createRing({ n: 4, q: 17, modulo: 'x^n+1' });
  seal(publicKey, Uint8Array.of(1, 2, 3))
    .then((sealed) => open(privateKey, sealed))
    .then((opened) => report({
      floats: typeof Float64Array,
      backend: backend(),
      agreed: xwing.decapsulate(privateKey, ciphertext).join() === sharedSecret.join(),
      opened: opened.join(),
      product: ring.multiply([1, 2, 3, 4], [0, 1]).join(),
    }));`;

test('an exchange, a sealed message and a product work after lockdown', async (context) => {
  const file = join(createApp(context), 'bundle.js');
  writeFileSync(file, (await bundle(PROGRAM, root, { minify: true })).text);
  const host = `require('ses');
    lockdown();
    const globals = {
      crypto: { getRandomValues: (bytes) => crypto.getRandomValues(bytes) },
      report: (result) => console.log(JSON.stringify(result)),
    };
    const text = require('node:fs').readFileSync(process.argv[1], 'utf8');
    new Compartment({ globals, __options__: true }).evaluate(text);`;
  const output = await capture(process.execPath, ['-e', host, file], { cwd: fromRoot('test') });
  expect(JSON.parse(output)).toEqual({
    floats: 'undefined',
    backend: 'js',
    agreed: true,
    opened: '1,2,3',
    product: '13,1,2,3',
  });
});
