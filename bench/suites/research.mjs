/** Prints the tables of NewHope and NTTRU as Markdown: all of them, or those named. */
import { deepStrictEqual } from 'node:assert';
import { hardware } from '../machine.mjs';
import { FULL, QUICK, interleave, timerOf } from '../measure.mjs';
import { median } from '../statistics.mjs';
import { digits, times } from '../report/figures.mjs';
import { load } from '../../support/library.mjs';
import { assignedBackend, compiledBackends, runOn } from '../../support/research/backends.mjs';

/** The rows of Longa and Naehrig's table 1, with its K-RED AVX2 column in thousands of cycles. */
const ROWS = {
  NTT: 9.1,
  INTT: 9.7,
  'Generating a': 37.8,
  'Error sampling': 4.8,
  HelpRec: 2.4,
  Rec: 1.2,
  'Key gen (server)': 70.4,
  'Key gen + shared key (client)': 95.2,
  'Shared key (server)': 15.7,
};
const PAPER_GHZ = 3.4;
const MULTIPLICATIONS = ['Barrett', 'Montgomery', 'Plantard'];

const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);
function printHead(...cells) {
  console.log();
  printRow(...cells);
  printRow('---', ...cells.slice(1).map(() => '--:'));
}

function exchange(kem) {
  const { publicKey, privateKey } = kem.generateKeyPair();
  const { ciphertext, sharedSecret } = kem.encapsulate(publicKey.toBytes());
  return [sharedSecret, kem.decapsulate(privateKey, ciphertext)];
}

async function printExchanges() {
  const { newhope, nttru } = load('ringkex/research');
  const kems = [load('ringkex').mlkem1024, newhope, nttru];
  for (const kem of kems) deepStrictEqual(...exchange(kem));
  const [rival, ...ours] = await interleave(
    kems.map((kem) => timerOf(() => exchange(kem))),
    FULL,
  );
  const ratio = (samples) => times(median(samples.map((time, round) => rival[round] / time)));
  printRow(
    assignedBackend,
    digits(median(rival)),
    ...ours.flatMap((samples) => [digits(median(samples)), ratio(samples)]),
  );
}

/** Resolves to the best time in microseconds of these steps of time_research.c, by target. */
async function timeSteps(targets, first, count) {
  const { PROBES } = await import('../../support/research/probe.mjs');
  const results = {};
  for (const target of targets) {
    const probe = await PROBES[target]('bench/suites/time_research.c', '-O3');
    if (!probe) {
      console.error(`Skipped: there is no toolchain or CPU for ${target}`);
      continue;
    }
    const timers = Array.from({ length: count }, (_, i) => (repeats) => {
      const input = new Uint8Array(Uint32Array.of(repeats).buffer);
      return probe(first + i, input).microseconds / 1000;
    });
    const samples = await interleave(timers, { ...QUICK, warmUpMs: 10, batchMs: 2, rounds: 25 });
    results[target] = samples.map((rounds) => Math.min(...rounds));
  }
  return results;
}

const TABLES = {
  async exchanges() {
    const backends = await compiledBackends();
    printHead('Backend', 'ML-KEM-1024, µs', 'NewHope, µs', 'Ratio', 'NTTRU, µs', 'Ratio');
    backends.forEach(runOn);
  },

  async breakdown() {
    const names = Object.keys(ROWS);
    const measured = await timeSteps(['portable C', 'WASM SIMD', 'AVX2'], 0, names.length);
    const paper = Object.values(ROWS).map((kilocycles) => kilocycles / PAPER_GHZ);
    const columns = [...Object.values(measured), paper];
    printHead('µs', ...Object.keys(measured), "The paper's AVX2");
    names.forEach((name, row) => printRow(name, ...columns.map((column) => digits(column[row]))));
    const total = (column) => column.slice(-3).reduce((a, b) => a + b);
    printRow('Total (key exchange)', ...columns.map((column) => digits(total(column))));
  },

  async multiplications() {
    const measured = await timeSteps(
      ['WASM SIMD', 'AVX2'],
      Object.keys(ROWS).length,
      MULTIPLICATIONS.length,
    );
    printHead('ns for 768 butterflies', ...MULTIPLICATIONS);
    for (const [target, row] of Object.entries(measured))
      printRow(target, ...row.map((time) => digits(1000 * time)));
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TABLES);
if (assignedBackend) {
  await printExchanges();
} else if (names.every((name) => Object.hasOwn(TABLES, name))) {
  console.log(`${hardware()}; Node ${process.versions.node}`);
  for (const name of names) await TABLES[name]();
} else {
  console.error(`Usage: node bench/suites/research.mjs [${Object.keys(TABLES).join('] [')}]`);
  process.exitCode = 2;
}
