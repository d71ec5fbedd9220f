/** The addon's operations. Throws the reason if it will not load. */
export function loadAddon(): object {
  throw new Error('the addon needs Node');
}
