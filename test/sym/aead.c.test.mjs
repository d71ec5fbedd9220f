/** ChaCha20-Poly1305 and AES-GCM, on each code path. */
import { describe, expect, test } from 'vitest';
import { capture } from '../../tools/lib/project.mjs';
import * as cases from './aead-cases.mjs';
import { sealFrom } from './aead-model.mjs';
import { CIPHERS, MASKS, PATHS, buildNative, skipWithout } from './aead-probe.mjs';

const MOST_LISTED = 5;

const GROUPS = [
  ...CIPHERS.map((cipher) => [
    `${cipher} agrees with node:crypto at every length`,
    cases.everyLength(cipher),
  ]),
  ['an altered message is refused', cases.alterations()],
  ['the counters and lengths are right at their limits', cases.counterLimits()],
  ["Poly1305's carries are right at their limits", cases.poly1305Carries()],
].map(([name, list]) => [name, list, Buffer.concat(list.map(({ sent }) => sent))]);

test('the BigInt models agree with node:crypto', () => {
  for (const message of cases.modelMessages()) {
    expect(sealFrom(message, 0n, 0n)).toEqual(cases.sealWithNode(message));
  }
});

describe.for(Object.keys(PATHS))('%s', (path) => {
  let run;
  test.for(GROUPS)('%s', async ([, list, requests], context) => {
    run ??= await PATHS[path](context);
    const replies = run(requests);
    let at = 0;
    const wrong = list.filter(
      ({ expected }) => !expected.equals(replies.subarray(at, (at += expected.length))),
    );
    expect(wrong.slice(0, MOST_LISTED).map(({ name }) => name)).toEqual([]);
  });
});

test.for([MASKS[0], MASKS[3], MASKS[7]])(
  'the bytes authenticated are the bytes decrypted, while they change: $name',
  async ({ mask, flags }, context) => {
    skipWithout(context, flags);
    const program = await buildNative(context, 'test/sym/aead-race.c');
    const output = await capture(program, [`${mask}`], { signal: context.signal });
    expect(output).toMatch(/^(same \d{4,}\n){2}$/);
  },
);
