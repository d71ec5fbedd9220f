/** Sends each line of its input to tcp-server.mjs, whose public key is in the current folder. */
import { readFileSync } from 'node:fs';
import { createConnection } from 'node:net';
import { createInterface } from 'node:readline';
import { connect } from 'ringkex/channel';
import { importPublicKey } from 'ringkex/keys';

const serverKey = importPublicKey(readFileSync('chat.pub.pem'));
const port = Number(process.env.PORT ?? 8081);
const socket = createConnection({ host: '127.0.0.1', port });
const channel = await connect(socket, { serverKey, context: 'example chat 1' });

async function speak() {
  for await (const line of createInterface(process.stdin)) await channel.send(line);
  await channel.close();
}

async function listen() {
  // Others wrote this text, so its control characters must not reach the terminal.
  for await (const message of channel) console.log(String(message).replace(/\p{Cc}/gu, ' '));
}

await Promise.all([speak(), listen()]);
