/** backend.mjs EXCHANGES THREADS: soaks the backend in RINGKEX_BACKEND, and prints a table row. */
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { load } from '../../../support/library.mjs';
import { allKems } from '../../../support/workload/kems.mjs';

const BATCH = 250;
const TOLERANCE = 0.1;

/** In a shorter run the heaps are still finding their size, so memory is not judged. */
const JUDGED_FROM = 200_000;

const [total, threads] = process.argv.slice(2).map(Number);
const kems = new Map(allKems().map((kem) => [kem.name, kem]));
const backend = load('ringkex').backend();

/** The process's resident memory after each batch, by tenth of the run. */
const tenths = Array.from({ length: 10 }, () => []);
let [started, done, disagreements] = [0, 0, 0];

async function drive(worker) {
  let reply;
  for (let count; (count = Math.min(BATCH, total - started)) > 0;) {
    started += count;
    worker.postMessage({ count, reply });
    const [result] = await once(worker, 'message');
    reply = kems.get(result.name).encapsulate(result.key);
    disagreements += result.disagreements;
    const tenth = tenths[Math.floor((10 * done) / total)];
    if (tenth.push(process.memoryUsage.rss()) === 1 && total >= JUDGED_FROM) {
      console.error(`${backend}: ${done} of ${total}, ${Math.round(tenth[0] / 1e6)} MB`);
    }
    done += count;
  }
}

const script = new URL('worker.mjs', import.meta.url);
const workers = Array.from({ length: threads }, () => new Worker(script));
await Promise.all(workers.map(drive));
await Promise.all(workers.map((worker) => worker.terminate()));

// The first two tenths are the warm-up. Medians hide the rise and fall between collections.
const median = (samples) => samples.toSorted((a, b) => a - b)[samples.length >> 1];
const [warm, ...later] = tenths.slice(2).map(median);
const drift = Math.max(...later.map((level) => Math.abs(level / warm - 1)));
const judged = total >= JUDGED_FROM;
const memory = judged ? [`${Math.round(warm / 1e6)} MB`, `${(100 * drift).toFixed(1)}%`] : ['', ''];
console.log(`| ${[backend, done.toLocaleString('en'), disagreements, ...memory].join(' | ')} |`);
if (disagreements > 0 || (judged && drift > TOLERANCE)) process.exitCode = 1;
