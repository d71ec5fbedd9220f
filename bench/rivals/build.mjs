/**
 * Builds the Rust rivals, natively and through wasm-pack. Results are kept in the tools folder
 * under a digest of the crate and its flags, so each is built once. Run as a program, this file
 * first installs the pinned toolchain with micromamba.
 */
import { copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cachedFolder } from '../../support/download.mjs';
import { capture, digest, fromRoot, toolsDirectory } from '../../tools/lib/project.mjs';

const crate = fromRoot('bench/rivals');
const lock = readFileSync(join(crate, 'Cargo.lock'), 'utf8');

/** The locked version of one of the crate's dependencies. */
export const crateVersion = (name) => lock.match(`name = "${name}"\\s+version = "(.*)"`)[1];

const RUST = '1.96.0';
const BINDGEN = crateVersion('wasm-bindgen');
const rust = join(toolsDirectory, `rust-${RUST}`);
const bindgen = join(toolsDirectory, `wasm-bindgen-${BINDGEN}`);
const results = join(toolsDirectory, 'rivals');

const NATIVE_FLAGS = '-C target-cpu=native';

/**
 * aws-lc-rs is native only, and neither other crate has WASM intrinsics.
 * The compiler's own vectorising speeds up libcrux and the 32-bit products, but slows the 64-bit
 * ones, so tfhe-ntt is built both ways.
 */
const WASM_BUILDS = {
  simd: { flags: '-C target-feature=+simd128', features: [] },
  scalar: { flags: '', features: ['--no-default-features'] },
};

const HINT = 'run `node bench/rivals/build.mjs`, which installs it with micromamba';

function inCrate(program, args, env) {
  const PATH = [join(rust, 'bin'), join(bindgen, 'bin'), process.env.PATH].join(delimiter);
  const CARGO_TARGET_DIR = join(results, 'target');
  return capture(program, args, {
    cwd: crate,
    env: { ...process.env, PATH, CARGO_TARGET_DIR, ...env },
  });
}

const answers = (program, args) => inCrate(program, args).catch(() => '');

/** Resolves to the `{ path }` of a folder that `make` fills, or to what is `{ missing }`. */
async function built(name, settings, lacks, make) {
  const sources = readdirSync(join(crate, 'src'))
    .sort()
    .map((file) => `src/${file}`);
  const texts = ['Cargo.toml', ...sources].map((file) => readFileSync(join(crate, file)));
  const folder = `rivals/${name}-${digest(...settings, lock, ...texts)}`;
  const missing = !existsSync(join(toolsDirectory, folder)) && (await lacks());
  if (missing) return { missing: `${missing} was not found; ${HINT}` };
  const path = await cachedFolder(folder, (output) => {
    console.error(`Building the Rust rivals (${name}). This takes a few minutes, once.`);
    mkdirSync(output);
    return make(output);
  });
  return { path };
}

/** The folder holds the program `native-rivals`. */
export function buildNativeRivals() {
  const lacks = async () => !(await answers('cargo', ['--version'])) && 'Rust';
  return built('native', [NATIVE_FLAGS, cpus()[0].model], lacks, async (folder) => {
    await inCrate('cargo', ['build', '--release', '--locked', '--bins'], {
      RUSTFLAGS: NATIVE_FLAGS,
    });
    copyFileSync(join(results, 'target/release/native-rivals'), join(folder, 'native-rivals'));
  });
}

/** The folder holds `simd/` and `scalar/`, each with `rivals.js` and `rivals_bg.wasm`. */
export function buildWasmRivals() {
  const lacks = async () => {
    const library = await answers('rustc', [
      '--print=target-libdir',
      '--target=wasm32-unknown-unknown',
    ]);
    if (!existsSync(library.trim())) return 'Rust for wasm32-unknown-unknown';
    if (!(await answers('wasm-pack', ['--version']))) return 'wasm-pack';
    return (
      !(await answers('wasm-bindgen', ['--version'])).includes(BINDGEN) && `wasm-bindgen ${BINDGEN}`
    );
  };
  return built('wasm', [JSON.stringify(WASM_BUILDS)], lacks, async (folder) => {
    const args = ['build', '--release', '--target=web', '--mode=no-install', '--no-typescript'];
    for (const [name, { flags, features }] of Object.entries(WASM_BUILDS)) {
      const output = `--out-dir=${join(folder, name)}`;
      await inCrate('wasm-pack', [...args, output, '.', '--locked', ...features], {
        RUSTFLAGS: flags,
      });
    }
  });
}

async function installToolchain() {
  if (!existsSync(join(rust, 'bin/wasm-pack'))) {
    console.error(`Installing Rust ${RUST} and wasm-pack in ${rust}`);
    const packages = [`rust=${RUST}`, `rust-std-wasm32-unknown-unknown=${RUST}`, 'wasm-pack'];
    await capture('micromamba', ['create', '-y', '-p', rust, '-c', 'conda-forge', ...packages]);
  }
  if (!existsSync(join(bindgen, 'bin/wasm-bindgen'))) {
    console.error(`Building wasm-bindgen ${BINDGEN} in ${bindgen}`);
    // It runs once on one small module, so optimising it would take longer than it saves.
    const args = ['install', '--debug', `wasm-bindgen-cli@${BINDGEN}`, '--bin=wasm-bindgen'];
    await inCrate('cargo', [...args, `--root=${bindgen}`]);
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await installToolchain();
  for (const build of [buildNativeRivals, buildWasmRivals]) {
    const { path, missing } = await build();
    console.log(path ?? missing);
    if (missing) process.exitCode = 1;
  }
}
