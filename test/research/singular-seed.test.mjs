/** Nobody knows a seed whose f is singular, so here a stand-in for the core reports one. */
import { expect, test, vi } from 'vitest';
import { nttru } from '../../ts/research/nttru.ts';
import { thrown } from '../../support/data.mjs';

const nttruGenerate = vi.hoisted(() => vi.fn());
vi.mock('../../ts/generated/research.ts', () => ({ researchCore: () => ({ nttruGenerate }) }));

test('key generation draws again until f is invertible', () => {
  nttruGenerate.mockReset().mockReturnValueOnce(1).mockReturnValueOnce(1).mockReturnValue(0);
  nttru.generateKeyPair();
  expect(nttruGenerate.mock.calls.map(([, , seed]) => seed)).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test('an imported seed is refused, not replaced', () => {
  nttruGenerate.mockReset().mockReturnValueOnce(1).mockReturnValue(0);
  expect(thrown(() => nttru.importPrivateKey(new Uint8Array(32))).code).toBe('INVALID_KEY');
});
