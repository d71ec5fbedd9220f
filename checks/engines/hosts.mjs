/**
 * How each kind of engine is started. A host has:
 *
 *   tiers      the settings for each way to run WASM; absent if it has no WebAssembly
 *   optimised  finds, in its output, the index of each function that its optimiser compiled
 *   run(command, settings, expressions)   resolves to `{ report, output }` for each expression
 */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { temporaryPath } from '../../support/workload/record.mjs';
import { launchChromium, serve } from '../../support/browser.mjs';

const TIMEOUT_MS = 600_000;

/** Runs a script file. Resolves to the value that it printed after REPORT, and all its output. */
export async function runScript([program, ...args], text, env) {
  const file = `${temporaryPath()}.js`;
  writeFileSync(file, text);
  const { stdout, stderr } = await promisify(execFile)(program, [...args, file], {
    env: { ...process.env, ...env },
    timeout: TIMEOUT_MS,
    maxBuffer: Infinity,
  }).catch(({ signal, code, stdout, stderr }) => {
    throw new Error(`${program} failed (${signal ?? code})\n${(stdout + stderr).slice(-1000)}`);
  });
  const report = /REPORT (.*) END/.exec(stdout)?.[1];
  const output = stdout + stderr;
  if (!report) throw new Error(`${program} printed no report\n${output.slice(-1000)}`);
  return { report: JSON.parse(report), output };
}

/** A process for each expression, so that a function's index in a trace names one module. */
const shell = (argumentsOf) => async (command, settings, expressions) => {
  const { args = [], env } = argumentsOf(settings);
  const results = [];
  for (const expression of expressions) {
    const text = `(typeof print === 'function' ? print : console.log)('REPORT ' + JSON.stringify(${expression}) + ' END');`;
    results.push(await runScript([...command, ...args], text, env));
  }
  return results;
};

/** Serves a page that evaluates the expressions, and has `open` show it until it reports. */
const page = (open) => async (command, settings, expressions) => {
  let report;
  const reported = new Promise((resolve) => (report = resolve));
  const script = `let result;
    try { result = { reports: [${expressions.join(',')}] }; } catch (error) { result = { error: String(error) }; }
    fetch('/report', { method: 'POST', body: JSON.stringify(result) });`;
  const files = { '/': '<!doctype html><script src="/run.js"></script>', '/run.js': script };
  const server = await serve(files, {}, (body) => report(JSON.parse(body)));
  const timer = setTimeout(report, TIMEOUT_MS, { error: 'the page never reported' });
  let close;
  try {
    close = await open(command[0], settings, server.url, (error) => report({ error }));
    const { reports, error } = await reported;
    if (error) throw new Error(error);
    return reports.map((report) => ({ report }));
  } finally {
    clearTimeout(timer);
    await close?.();
    await server.close();
  }
};

const V8_TIERS = { baseline: ['--liftoff-only'], tiering: [], optimised: ['--no-liftoff'] };
const V8 = { tiers: V8_TIERS, optimised: /#(\d+) using Turbo/g };
const V8_TRACE = '--trace-wasm-compilation-times';

/** With no compiler thread and no threshold, a function is optimised once it has run. */
const JSC = {
  tiers: {
    baseline: ['useOMGJIT=0'],
    tiering: ['dumpOMGDisassembly=1'],
    optimised: [
      ...['dumpOMGDisassembly=1', 'useConcurrentJIT=0'],
      ...['BBQ', 'OMG'].flatMap((tier) =>
        ['AfterWarmUp', 'Soon'].map((when) => `thresholdFor${tier}Optimize${when}=0`),
      ),
    ],
  },
  optimised: /^Generated OMG .*wasm-function\[(\d+)\]/gm,
};

export const BUN_ENVIRONMENT = { DO_NOT_TRACK: '1', BUN_RUNTIME_TRANSPILER_CACHE_PATH: '0' };

export const node = { ...V8, run: shell((flags) => ({ args: [V8_TRACE, ...flags] })) };

export const deno = {
  ...V8,
  run: shell((flags) => ({
    args: ['run', '--no-config', `--v8-flags=${[V8_TRACE, ...flags].join()}`],
    env: { DENO_DIR: temporaryPath(), DENO_NO_UPDATE_CHECK: '1' },
  })),
};

export const chromium = {
  tiers: V8_TIERS,
  run: page(async (program, flags, url, fail) => {
    const browser = await launchChromium(program, [`--js-flags=${flags.join(' ')}`]);
    const tab = await browser.newPage();
    tab.on('error', (error) => fail(String(error)));
    await tab.evaluate((url) => void (location.href = url), url);
    return () => browser.close();
  }),
};

export const bun = {
  ...JSC,
  run: shell((options) => ({
    args: ['--no-install'],
    env: {
      ...BUN_ENVIRONMENT,
      ...Object.fromEntries(options.map((option) => `BUN_JSC_${option}`.split('='))),
    },
  })),
};

export const jsc = {
  ...JSC,
  run: shell((options) => ({ args: options.map((option) => `--${option}`) })),
};

export const spiderMonkey = {
  tiers: { baseline: 'baseline', tiering: 'baseline+optimizing', optimised: 'optimizing' },
  run: shell((compiler) => ({ args: [`--wasm-compiler=${compiler}`] })),
};

/**
 * Firefox is started without Puppeteer, which cannot drive the older releases. DNS is turned off.
 */
export const firefox = {
  tiers: {
    baseline: { 'javascript.options.wasm_optimizingjit': false },
    tiering: {},
    optimised: { 'javascript.options.wasm_baselinejit': false },
  },
  run: page(async (program, preferences, url, fail) => {
    const profile = temporaryPath();
    const all = { 'network.dns.disabled': true, 'dom.max_script_run_time': 0, ...preferences };
    const lines = Object.entries(all).map(([name, value]) => `user_pref("${name}", ${value});`);
    mkdirSync(profile);
    writeFileSync(join(profile, 'user.js'), lines.join('\n'));
    const args = ['--headless', '--no-remote', '--offline', '--profile', profile, url];
    const child = spawn(program, args, { stdio: 'ignore', env: { ...process.env, HOME: profile } });
    const exited = once(child, 'exit').then(([status]) => fail(`Firefox exited (${status})`));
    return () => (child.kill(), exited);
  }),
};

/** Hermes and QuickJS have no WebAssembly, so they run only the `js` backend. */
export const interpreter = { run: shell(() => ({})) };
