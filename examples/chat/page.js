import { connect } from 'ringkex/channel';
import { importPublicKey } from 'ringkex/keys';

const input = /** @type {HTMLInputElement} */ (document.querySelector('input'));

/** @type {(text: string) => void} */
function show(text) {
  const item = document.createElement('li');
  item.textContent = text;
  document.querySelector('ul')?.append(item);
}

try {
  // The key is as trustworthy as this page, since they come from the same origin.
  const serverKey = importPublicKey(await (await fetch('/server.pub.pem')).text());
  const socket = new WebSocket(location.origin.replace(/^http/, 'ws'));
  const channel = await connect(socket, { serverKey, context: 'example chat 1' });

  input.form?.addEventListener('submit', (event) => {
    event.preventDefault();
    channel.send(input.value).catch((error) => show(String(error)));
    input.value = '';
  });
  input.disabled = false;
  for await (const message of channel) show(String(message));
  show('The server has closed the chat.');
} catch (error) {
  show(String(error));
}
input.disabled = true;
