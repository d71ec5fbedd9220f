/** `npm run bench`. docs/internals/benchmark.md gives the method. */
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { fromRoot, installPackages, run, writeIfChanged } from '../tools/lib/project.mjs';
import { setUp } from '../tools/setup.mjs';
import { findCommit } from './earlier.mjs';
import { hardware, rivalVersions } from './machine.mjs';
import { AGAINST, FULL, QUICK } from './measure.mjs';
import { AGAINST_STEPS, STEPS, inSession, racesInPage } from './plan.mjs';
import { prepare } from './prepare.mjs';
import { printComparison } from './report/against.mjs';
import { printRow } from './report/terminal.mjs';
import { writeDocs } from './report/write.mjs';
import { RUNTIMES } from './runtimes/find.mjs';
import { SUITES } from './suites.mjs';

const idsOf = (list) => list.map(({ id }) => id);

const USAGE = `Usage: npm run bench -- [options]
       npm run bench -- SUITE [its arguments]

  --only PATTERN     the cases to run
  --runtime PATTERN  where to run them: ${idsOf(RUNTIMES).join(', ')}
  --with PATTERN     the contenders: native, wasm, js, aws-lc-native, libcrux-native, libcrux-wasm,
                     tfhe-native, tfhe-wasm, node-crypto, webcrypto, liboqs, libsodium, noble, hpke,
                     ohttp, floor
  --quick            shorter timings; by default in one runtime, and without the js backend
  --against REV      race our backends against that commit's, in place of the rivals
  --rounds N         the rounds of each case
  --starts N         the fresh processes or pages behind a first call, or any time with --against
  --no-build         time dist/ as it stands
  --json FILE        where to save the samples (build/bench.json)
  --write            after a full run, rewrite the figures in the README and docs/
  --from FILE        rewrite those from a saved run, and time nothing

A PATTERN is a regular expression.

Cases:
${[...new Set(idsOf([...STEPS, ...AGAINST_STEPS]))].map((id) => `  ${id}${idsOf(STEPS).includes(id) ? '' : ' (with --against)'}`).join('\n')}

Suites:
${Object.entries(SUITES)
  .map(([name, { about }]) => `  ${name.padEnd(18)} ${about}`)
  .join('\n')}`;

function refuse(problem) {
  console.error(`${problem}\nSee npm run bench -- --help`);
  process.exit(2);
}

function readOptions(args) {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }];
  const options = {
    only: text,
    runtime: text,
    with: text,
    against: text,
    rounds: text,
    starts: text,
    json: text,
    from: text,
    quick: flag,
    'no-build': flag,
    write: flag,
    help: flag,
  };
  try {
    const { values } = parseArgs({ args, options });
    for (const name of ['only', 'runtime', 'with']) values[name] &&= new RegExp(values[name], 'i');
    for (const name of ['rounds', 'starts']) {
      if (/^[1-9]\d*$/.test(values[name] ?? 1)) values[name] &&= Number(values[name]);
      else refuse(`--${name} takes a whole number from 1, got '${values[name]}'.`);
    }
    if (values.against !== undefined) {
      values.against =
        findCommit(values.against) ?? refuse(`'${values.against}' names no commit here.`);
    }
    return values;
  } catch (error) {
    return refuse(error.message);
  }
}

function matching(list, pattern, what) {
  const found = list.filter(({ id }) => pattern?.test(id) ?? true);
  return found.length > 0 ? found : refuse(`No ${what} matches ${pattern}.`);
}

/** Pairs each runtime that is present with its steps, and adds the others to `skipped`. */
function schedule(options, skipped) {
  const steps = matching(options.against ? AGAINST_STEPS : STEPS, options.only, 'case');
  const wanted = matching(RUNTIMES, options.runtime, 'runtime');
  skipped.push(...wanted.map(({ missing }) => missing).filter(Boolean));
  const present = wanted.filter(({ missing }) => !missing);
  const firstNode = present.find(({ isNode }) => isNode);
  return present
    .slice(0, options.quick && !options.runtime ? 1 : undefined)
    .map((runtime) => [
      runtime,
      steps.filter((step) => !step.firstNodeOnly || runtime === firstNode),
    ])
    .filter(([, chosen]) => chosen.length > 0);
}

function settingsOf({ against, quick, rounds, starts }) {
  const usual = quick ? QUICK : FULL;
  return {
    ...(against && !quick ? AGAINST : usual),
    ...(rounds && { rounds, headlineRounds: rounds }),
    ...(starts && { starts }),
  };
}

async function measure(options, args) {
  const { against } = options;
  const settings = settingsOf(options);
  const wanted = (id) => options.with?.test(id) ?? !(options.quick && id === 'js');
  const results = {
    command: ['npm run bench', ...(args.length > 0 ? ['--', ...args] : [])].join(' '),
    hardware: hardware(),
    rivals: rivalVersions(),
    settings,
    against,
    runtimes: {},
    skipped: [],
    rows: [],
  };
  const work = schedule(options, results.skipped);
  const { built, skipped } = await prepare({ rebuild: !options['no-build'], wanted, against });
  results.skipped.push(...skipped);

  const total = work.flatMap(([, steps]) => steps).length;
  let done = 0;
  for (const [{ id, start, isNode }, steps] of work) {
    const runtime = { id, ...(await start(built)) };
    results.runtimes[id] = runtime.version;
    await inSession(runtime, async (session) => {
      const entrants = (await session.call('entrants')).filter(({ id, role }) =>
        against ? role === 'ours' || role === 'earlier' : wanted(id),
      );
      if (entrants.length === 0)
        return console.log(`\nNo contender in ${runtime.version} matches ${options.with}.`);
      for (const step of steps) {
        console.log(
          `\n[${++done}/${total}, ${process.uptime().toFixed(0)} s] ${runtime.version}: ${step.id}`,
        );
        const racing = entrants.filter(
          (entrant) => against || isNode || racesInPage(entrant, id, step),
        );
        if (racing.length === 0) continue;
        for (const row of await step.run({ runtime, session, entrants: racing, settings })) {
          if (row.id !== step.id) console.log(`  ${row.name}`);
          if (against) printComparison(row, against);
          else printRow(row);
          results.rows.push({ runtime: id, ...row });
        }
      }
    }).finally(runtime.close);
  }
  return results;
}

async function main(args) {
  if (Object.hasOwn(SUITES, args[0])) {
    await setUp();
    ['support', 'bench'].forEach(installPackages);
    const passed = run(process.execPath, [SUITES[args[0]].file, ...args.slice(1)]);
    process.exitCode = passed ? 0 : 1;
    return;
  }
  const options = readOptions(args);
  if (options.help) return console.log(USAGE);
  if (options.from) return writeDocs(JSON.parse(readFileSync(options.from, 'utf8')));
  if (
    options.write &&
    (options.only || options.runtime || options.with || options.quick || options.against)
  ) {
    refuse('--write needs a full run: leave out --only, --runtime, --with, --quick and --against.');
  }
  const results = await measure(options, args);
  for (const reason of results.skipped) console.log(`\nSkipped: ${reason}`);
  if (results.rows.length === 0) refuse('\nNothing was measured.');
  const file = options.json ?? fromRoot('build/bench.json');
  writeIfChanged(file, JSON.stringify(results));
  console.log(`\nThe samples are in ${file}`);
  if (options.write) await writeDocs(results);
}

await main(process.argv.slice(2));
