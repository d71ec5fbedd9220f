/**
 * A key exchange over loopback between a server on the best backend and a client on
 * WASM SIMD, then a polynomial product. A program has one backend, so the server is a child.
 */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { init } from 'ringkex';
import { exchangeKeys, multiplyPolynomials } from './client.mjs';

delete process.env.RINGKEX_BACKEND;
await init({ backend: 'wasm' });

const server = fork(new URL('server.mjs', import.meta.url));
try {
  const [{ port, backend }] = await Promise.race([
    once(server, 'message'),
    once(server, 'exit').then(() => Promise.reject(new Error('the server did not start'))),
  ]);
  console.log(`Server: ${backend} backend, at 127.0.0.1:${port}`);
  if (backend !== 'native') {
    console.log('  The addon is not in use: it is not built, or does not load on this CPU.');
  }
  console.log('Client: wasm backend');
  const agreed = await exchangeKeys(`http://127.0.0.1:${port}`);
  process.exitCode = multiplyPolynomials() && agreed ? 0 : 1;
} finally {
  server.kill();
}
