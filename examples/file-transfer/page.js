import { connect } from 'ringkex/channel';
import { importPublicKey } from 'ringkex/keys';

const input = /** @type {HTMLInputElement} */ (document.querySelector('input'));
const progress = /** @type {HTMLProgressElement} */ (document.querySelector('progress'));
const status = /** @type {HTMLElement} */ (document.querySelector('[role=status]'));

/** Sends the name, and then the contents. @type {(file: File) => Promise<void>} */
async function upload(file) {
  // The key is as trustworthy as this page, since they come from the same origin.
  const serverKey = importPublicKey(await (await fetch('/server.pub.pem')).text());
  const socket = new WebSocket(location.origin.replace(/^http/, 'ws'));
  const channel = await connect(socket, { serverKey, context: 'example file transfer 1' });

  const meter = new TransformStream({
    transform(chunk, controller) {
      progress.value += chunk.length;
      controller.enqueue(chunk);
    },
  });
  await channel.send(file.name);
  await file.stream().pipeThrough(meter).pipeTo(channel.writable);
  // The server closes only once the file is stored, and aborts if it cannot store it.
  await channel.closed;
}

input.addEventListener('change', async () => {
  const file = input.files?.[0];
  if (!file) return;
  input.disabled = true;
  progress.max = file.size;
  progress.value = 0;
  status.textContent = `Sending ${file.name}`;
  try {
    await upload(file);
    status.textContent = `Stored ${file.name}`;
  } catch (error) {
    status.textContent = `Failed: ${/** @type {Error} */ (error).message}`;
  }
  input.value = '';
  input.disabled = false;
});
input.disabled = false;
