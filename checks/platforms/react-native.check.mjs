/** Metro with React Native's stock settings, and its bundle on Hermes. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { need } from '../../support/needs.mjs';
import { execute } from '../package/support/project.mjs';
import { verify } from '../package/support/verify.mjs';
import { project, recipe, runTool } from './support/recipes.mjs';

const FILES = {
  ...recipe('React Native'),
  'babel.config.js': "module.exports = { presets: ['module:@react-native/babel-preset'] };",
  // The real one calls into the phone. This one is not secure.
  'node_modules/react-native-get-random-values/index.js': `globalThis.crypto = {
    getRandomValues(bytes) {
      for (let i = 0; i < bytes.length; i++) bytes[i] = Math.random() * 256;
      return bytes;
    },
  };`,
  'main.js': `import './index.js';
    import './fallbacks.js';
    import * as api from './api.js';
    import { job } from './job.js';
    job(api).then(
      (report) => print('REPORT ' + JSON.stringify(report)),
      (error) => print(error.stack),
    );`,
  'as-script.js': `const text = require('node:fs').readFileSync(process.argv[2], 'utf8');
    require('node:vm').runInNewContext(text, { print: console.log });`,
  // There is no app here, so React Native's own start-up and its console are left out.
  'build.js': `const { getDefaultConfig, mergeConfig } = require('@react-native/metro-config');
    const config = mergeConfig(getDefaultConfig(__dirname), {
      watchFolders: [__dirname],
      cacheStores: [],
      maxWorkers: 1,
      resolver: { useWatchman: false },
      serializer: { getModulesRunBeforeMainModule: () => [], getPolyfills: () => [] },
    });
    require('metro')
      .runBuild(config, { entry: 'main.js', platform: 'android', dev: false, minify: false, unstable_transformProfile: process.argv[2] })
      .then(({ code }) => require('node:fs').writeFileSync('bundle.js', 'var console = { log: print };' + code));`,
};

/**
 * The newer profile keeps classes, which Hermes 0.12 cannot read. So that bundle
 * runs in Node with no WebAssembly.
 */
const ENGINES = {
  default: (cwd) => [join(cwd, 'node_modules/hermes-engine-cli/linux64-bin/hermes'), '-w'],
  'hermes-stable': () => [process.execPath, '--jitless', 'as-script.js'],
};

test.for(Object.keys(ENGINES))(
  'profile %s: the recipe and the job build and run',
  async (profile, context) => {
    need(context, process.platform === 'linux' && process.arch === 'x64', 'Hermes for this system');
    const cwd = project(`react-native-${profile}`, FILES);
    await runTool(context, ['build.js', profile], cwd);
    const [engine, ...flags] = ENGINES[profile](cwd);
    const { stdout, stderr } = await execute(engine, [...flags, 'bundle.js'], { cwd });
    expect(stdout, stderr).toMatch(/^1,2,3$/m);
    expect(stdout, stderr).toContain('REPORT');
    await verify(JSON.parse(/REPORT (.*)/.exec(stdout)[1]), 'js');
  },
);
