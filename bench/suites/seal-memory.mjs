/**
 * Prints, as Markdown, the peak memory of sealing 1 GiB, and how time and memory grow with the
 * number of seals in flight. Each figure is from a fresh process. It fails if one is over its limit.
 */
import { fileURLToPath } from 'node:url';
import { load } from '../../support/library.mjs';
import { capture } from '../../tools/lib/project.mjs';
import { BACKEND_NAMES } from '../contenders/ringkex.mjs';
import { hardware } from '../machine.mjs';
import { twoDigits } from '../report/figures.mjs';

const MOST_PEAK_BYTES = 2.3e9;
const [FEW, MANY, MOST_GROWTH] = [10_000, 100_000, 12];

/** ML-KEM-768 is the quicker KEM, so it hides less of what the rest costs. */
const keyOf = () => load('ringkex').mlkem768.generateKeyPair().publicKey;

function held() {
  // Buffers are freed after the collection that finds them, and at the latest by the next.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** What a child process can be asked for. */
const MEASURES = {
  async peak(call) {
    await load('ringkex/hpke')[call](keyOf(), new Uint8Array(2 ** 30).fill(1));
    return 1024 * process.resourceUsage().maxRSS;
  },

  /** The memory is what the calls hold once all are made, before any is awaited. */
  async inFlight(count) {
    const { seal } = load('ringkex/hpke');
    const [key, plaintext] = [keyOf(), new Uint8Array(100)];
    const start = (length) => Array.from({ length }, () => seal(key, plaintext));
    await Promise.all(start(FEW));
    const before = held();
    let ms = -performance.now();
    const pending = start(Number(count));
    ms += performance.now();
    const bytes = held() - before;
    ms -= performance.now();
    await Promise.all(pending);
    return { ms: ms + performance.now(), bytes };
  },
};

async function measure(backend, ...request) {
  const args = ['--expose-gc', fileURLToPath(import.meta.url), ...request.map(String)];
  const env = { ...process.env, RINGKEX_BACKEND: backend };
  return JSON.parse(await capture(process.execPath, args, { env }));
}

function judged(text, value, most) {
  if (value <= most) return text;
  process.exitCode = 1;
  return `${text}, over the limit`;
}

async function column(backend) {
  const peak = async (call) => {
    const bytes = await measure(backend, 'peak', call);
    return judged(`${(bytes / 1e9).toFixed(2)} GB`, bytes, MOST_PEAK_BYTES);
  };
  const [few, many] = [
    await measure(backend, 'inFlight', FEW),
    await measure(backend, 'inFlight', MANY),
  ];
  const growth = (key, scale, unit) => {
    const ratio = many[key] / few[key];
    const text = `${twoDigits(many[key] / scale)} ${unit}, ${ratio.toFixed(1)}x`;
    return judged(text, ratio, MOST_GROWTH);
  };
  return [
    await peak('seal'),
    await peak('sealSync'),
    growth('ms', 1000, 's'),
    growth('bytes', 1e6, 'MB'),
  ];
}

async function printTable() {
  const backends = load('ringkex').backend() === 'native' ? ['native', 'wasm'] : ['wasm'];
  const columns = [];
  for (const backend of backends) columns.push(await column(backend));
  const [many, few] = [MANY, FEW].map((count) => count.toLocaleString('en'));
  const rows = [
    ['Peak resident memory, `seal` of 1 GiB', `${MOST_PEAK_BYTES / 1e9} GB`],
    ['The same with `sealSync`', `${MOST_PEAK_BYTES / 1e9} GB`],
    [`Time of ${many} seals in flight, and over that of ${few}`, `${MOST_GROWTH}x`],
    ['The memory that they hold', `${MOST_GROWTH}x`],
  ];
  const print = (cells) => console.log(`| ${cells.join(' | ')} |`);
  print(['ML-KEM-768', ...backends.map((backend) => BACKEND_NAMES[backend]), 'At most']);
  print(['---', ...backends.map(() => '--:'), '--:']);
  rows.forEach(([name, most], i) => print([name, ...columns.map((cells) => cells[i]), most]));
  console.log(`\nIn Node ${process.versions.node}, on ${hardware()}.`);
}

const [name, argument] = process.argv.slice(2);
if (Object.hasOwn(MEASURES, name)) console.log(JSON.stringify(await MEASURES[name](argument)));
else await printTable();
