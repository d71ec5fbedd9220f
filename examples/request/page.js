import { sealRequest } from 'ringkex/hpke';
import { importPublicKey } from 'ringkex/keys';

const input = /** @type {HTMLInputElement} */ (document.querySelector('input'));
const output = /** @type {HTMLOutputElement} */ (document.querySelector('output'));

/** @type {(text: string) => Promise<string>} */
async function shout(text) {
  // The key is as trustworthy as this page, since they come from the same origin. A page may keep
  // it for up to an hour, which is how long this server accepts a key after replacing it.
  const serverKey = importPublicKey(await (await fetch('/server.pub.pem')).text());
  const body = new TextEncoder().encode(text);
  const { sealed, openResponse, destroy } = await sealRequest(serverKey, body, {
    label: 'example shout 1',
  });
  try {
    const response = await fetch('/shout', { method: 'POST', body: sealed });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new TextDecoder().decode(await openResponse(await response.arrayBuffer()));
  } finally {
    destroy();
  }
}

input.form?.addEventListener('submit', async (event) => {
  event.preventDefault();
  output.textContent = await shout(input.value).catch(String);
});
