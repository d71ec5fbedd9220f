/** When a key gets its table, as the core of the browser build sees it. */
import { expect, test } from 'vitest';
import { realmFor } from '../lib/realm.mjs';
import { socketPair } from '../../support/sockets.mjs';
import { fromSentinel } from '../../support/workload/intercept.mjs';

const load = await realmFor(`
  export { xwing } from 'ringkex';
  export { seal } from 'ringkex/hpke';
  export { accept, connect } from 'ringkex/channel';
  export const provide = (globals) => Object.assign(globalThis, globals);`);

const USES = {
  encapsulate: (api, { publicKey }) => api.xwing.encapsulate(publicKey),
  seal: (api, { publicKey }) => api.seal(publicKey, new Uint8Array(1)),
  connect(api, { publicKey: serverKey, privateKey: key }) {
    const [near, far] = socketPair();
    return Promise.all([api.accept(far, { key }), api.connect(near, { serverKey })]);
  },
};

test.for(Object.entries(USES))('%s builds one at the eighth use, and keeps it', async ([, use]) => {
  const { engine, api } = load();
  api.provide({ setTimeout, clearTimeout });
  const keys = api.xwing.generateKeyPair();
  const events = [];
  let uses = 0;
  engine.fault = (symbol, run, [hasTable]) => {
    if (fromSentinel()) return run();
    if (symbol === 'rk_xwing_tabulate') events.push(`built at ${uses}`);
    if (symbol === 'rk_xwing_encapsulate' && hasTable) events.push(`used at ${uses}`);
    return run();
  };
  while (uses++ < 10) await use(api, keys);
  expect(events).toEqual(['built at 8', 'used at 9', 'used at 10']);
});
