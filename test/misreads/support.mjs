import { expect } from 'vitest';

/** Asserts that a call throws or rejects with this code. */
export async function refuses(action, code, message = /./, label = `${action}`) {
  await expect((async () => action())(), label).rejects.toMatchObject({
    name: 'RingkexError',
    code,
    message: expect.stringMatching(message),
  });
}
