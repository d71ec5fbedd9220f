import { once } from 'node:events';
import { xwing } from 'ringkex';
import { accept } from 'ringkex/channel';
import { onTestFinished } from 'vitest';
import { serveRoutes } from '../../demo/server/http.mjs';
import { createRoutes } from '../../demo/server/routes.mjs';
import { serveSockets } from '../../demo/server/sockets.mjs';

/** For one test, the proxy leads to a server whose channels at `path` follow `script(channel, socket)`. */
export async function scriptServer({ proxy, pageFolder }, path, context, script) {
  const { privateKey: key } = xwing.generateKeyPair();
  const server = serveRoutes(createRoutes(key, pageFolder));
  const answer = async (socket) => script(await accept(socket, { key, context }), socket);
  serveSockets(server, new Map([[path, answer]]));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { target } = proxy;
  proxy.target = server.address();
  onTestFinished(() => {
    proxy.target = target;
    server.close();
  });
}
