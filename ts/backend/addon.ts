/** The addon's operations. Only dist/node has the addon, and addon-node.ts in place of this file. */
export function loadAddon(): object {
  throw new Error('the addon needs Node, and no bundle carries it: mark ringkex as external');
}
