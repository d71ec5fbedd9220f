/**
 * The main job: a key exchange over loopback between a server on the best backend and a client on
 * WASM SIMD, then a polynomial product. A program has one backend, so the server is a child.
 */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fromRoot } from './lib/project.mjs';
import { setUp } from './setup.mjs';

const missing = await setUp();
delete process.env.RINGKEX_BACKEND;
const { init } = await import('ringkex');
const { exchangeKeys, multiplyPolynomials } = await import('../examples/exchange/client.mjs');
await init({ backend: 'wasm' });

const server = fork(fromRoot('examples/exchange/server.mjs'));
try {
  const [{ port, backend }] = await Promise.race([
    once(server, 'message'),
    once(server, 'exit').then(() => Promise.reject(new Error('the server did not start'))),
  ]);
  console.log(`Server: ${backend} backend, at 127.0.0.1:${port}`);
  if (backend !== 'native') {
    console.log(`  The addon is not in use: ${missing ?? 'it does not load on this CPU'}.`);
  }
  console.log('Client: wasm backend');
  const agreed = await exchangeKeys(`http://127.0.0.1:${port}`);
  process.exitCode = multiplyPolynomials() && agreed ? 0 : 1;
} finally {
  server.kill();
}
