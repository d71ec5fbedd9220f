import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default [
  { ignores: ['build', 'dist', 'ts/generated', 'wasm/modules', '**/target'] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  // refuseSurplus reads `arguments`, since a rest parameter would show in the public types.
  { files: ['ts/**'], rules: { 'prefer-rest-params': 'off' } },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
];
