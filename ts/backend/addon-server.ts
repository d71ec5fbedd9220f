/** Takes the place of addon.ts in the build for bundled servers. */
export function loadAddon(): object {
  throw new Error('a bundle does not carry the addon; mark ringkex as external');
}
