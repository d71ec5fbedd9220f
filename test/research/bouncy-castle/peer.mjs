/** Fetches Bouncy Castle with Maven, and talks to Peer.java. */
import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { capture, findProgram, fromRoot, toolsDirectory } from '../../../tools/lib/project.mjs';
import { need } from '../../../support/needs.mjs';

const VERSION = '1.87';
const JAR = `bcprov-jdk18on-${VERSION}.jar`;

/** Several test processes may fetch at once, so the jar appears by one rename. */
async function fetchJar(context) {
  const path = join(toolsDirectory, JAR);
  if (existsSync(path)) return path;
  const maven = need(context, findProgram('mvn'), 'Maven');
  mkdirSync(toolsDirectory, { recursive: true });
  const folder = mkdtempSync(`${path}-`);
  try {
    await capture(maven, [
      ...['-B', '-q', 'org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy'],
      `-Dartifact=org.bouncycastle:bcprov-jdk18on:${VERSION}`,
      `-DoutputDirectory=${folder}`,
    ]);
    renameSync(join(folder, JAR), path);
  } catch (error) {
    need(context, existsSync(path), `Bouncy Castle ${VERSION} (${error.message})`);
  } finally {
    rmSync(folder, { recursive: true });
  }
  return path;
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
