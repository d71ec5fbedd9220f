/** Fetches Bouncy Castle with Maven, and talks to Peer.java. */
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { capture, findProgram, fromRoot } from '../../../tools/lib/project.mjs';
import { cachedFolder } from '../../../support/download.mjs';
import { need } from '../../../support/needs.mjs';

const VERSION = '1.87';
const JAR = `bcprov-jdk18on-${VERSION}.jar`;

async function fetchJar(context) {
  const folder = await cachedFolder(`bouncy-castle-${VERSION}`, (output) =>
    capture('mvn', [
      ...['-B', '-q', 'org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy'],
      `-Dartifact=org.bouncycastle:bcprov-jdk18on:${VERSION}`,
      `-DoutputDirectory=${output}`,
      // Maven's default repository is not safe for two processes to fill at once.
      `-Dmaven.repo.local=${join(output, 'maven')}`,
    ]),
  ).catch((error) => need(context, false, `Bouncy Castle ${VERSION} (${error.message})`));
  return join(folder, JAR);
}

/** Resolves to a function from the words of a request to those of its answer. Stops with the test. */
export async function startPeer(context) {
  const java = need(context, findProgram('javac') && findProgram('java'), 'a JDK');
  const source = fromRoot('test/research/bouncy-castle/Peer.java');
  const args = ['-XX:TieredStopAtLevel=1', '-cp', await fetchJar(context), source];
  const child = spawn(java, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  context.onTestFinished(() => void child.stdin.end());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return async (...words) => {
    child.stdin.write(`${words.join(' ')}\n`);
    const { done, value } = await lines.next();
    if (done) throw new Error('Bouncy Castle stopped without an answer');
    return value.split(' ');
  };
}
