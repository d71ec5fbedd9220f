import { expect, test } from 'vitest';

const EXCHANGE = '#exchange-form .primary';
const SEND = '#message-form .primary';

const DAMAGED = 'The server’s reply was cut off or damaged on its way. Try again.';
const NO_ANSWER = 'The server did not answer. Is it still running?';
const TOO_SLOW = 'The server did not answer within 10 seconds.';
const BAD_GATEWAY = 'The server, or a proxy in front of it, answered with error 502. Try again.';
const NO_KEY = 'What came back is not the server’s key. It was damaged, or is another page.';

/** Presses both buttons, and resolves to what the exchange and the message form then say. */
async function tryBoth(demo) {
  await demo.press(EXCHANGE);
  await demo.press(SEND);
  await demo.verdict();
  await demo.until('#message-error:not(:empty), #transcript .server');
  return demo.texts('#verdict, #message-error');
}

async function expectWorking(demo) {
  expect(await tryBoth(demo)).toEqual([expect.stringMatching(/^Secrets match/), '']);
}

export function serverTrouble() {
  test.for([
    ['everything', /./],
    ['only its answers', /exchange|message/],
  ])('when %s hangs, old results go and the page waits', async ([, paths], { demo, proxy }) => {
    const expire = await demo.holdDeadlines();
    await demo.press('input[value=X-Wing]');
    await expectWorking(demo);
    proxy.fail(paths, 'hangs');
    for (const control of ['input[value=NTTRU]', '#flip', EXCHANGE, SEND])
      await demo.press(control);
    expect(await demo.text('#verdict')).toMatch(/^Waiting/);
    expect((await demo.texts('.step b, #flow code, #server-backend')).join('')).toBe('');
    expect(await demo.text('#transcript')).toBe('Waiting for the server…');
    await expect
      .poll(() => expire().then(() => demo.texts('#verdict, #message-error')), { timeout: 60_000 })
      .toEqual([`No exchange ${TOO_SLOW}`, TOO_SLOW]);
    proxy.mend();
    proxy.dropConnections();
    await demo.press('#flip');
  });

  test('after a restart, the page has the new key and backend', async ({
    demo,
    proxy,
    servers,
  }) => {
    await expectWorking(demo);
    proxy.target = servers[1];
    await demo.press('#replay');
    await demo.until('#message-error', 'a new key, which cannot open that request');
    await demo.until('#server-backend', 'WASM SIMD');
    await expectWorking(demo);
    expect(await demo.text('#transcript')).toMatch(/^The server has a new key.*I opened your/);

    proxy.target = servers[0];
    await demo.press(SEND);
    await demo.until('#transcript', 'The server has a new key');
    const { backend } = await (await fetch(`${proxy.url}/server.json`)).json();
    await demo.until('#server-backend', backend === 'native' ? ' addon' : 'WASM SIMD');
  });

  test('the addon on arm64 is not said to use AVX2', async ({ demo, proxy }) => {
    proxy.fail(/server.json/, 'is from arm64');
    await expectWorking(demo);
    expect(await demo.text('#server-backend')).toBe('NEON addon');
  });

  test.for([
    ['server.json', 'is reset', NO_ANSWER],
    ['server.json', 'answers 502', BAD_GATEWAY],
    ['server.json', 'answers HTML', NO_KEY],
    ['server.json', 'is damaged', NO_KEY],
    ['exchange|message', 'is reset', NO_ANSWER],
    ['exchange|message', 'answers 502', BAD_GATEWAY],
    ['exchange|message', 'answers HTML', DAMAGED],
    ['exchange|message', 'is cut off', DAMAGED],
    ['exchange|message', 'is short', DAMAGED],
  ])('%s %s: a plain sentence', async ([paths, fault, sentence], { demo, proxy }) => {
    proxy.fail(new RegExp(paths), fault);
    expect(await tryBoth(demo)).toEqual([`No exchange ${sentence}`, sentence]);
  });

  test('a damaged reply is never shown as good', async ({ demo, proxy }) => {
    await demo.press('input[value=X-Wing]');
    proxy.fail(/exchange|message/, 'is damaged');
    expect(await tryBoth(demo)).toEqual([expect.stringMatching(/^Secrets differ No bit/), DAMAGED]);
  });

  test.for([
    ['answers 502', BAD_GATEWAY],
    ['hangs', 'Waiting'],
  ])('if server.json %s at the start, the rest works', async ([fault, said], { demo, proxy }) => {
    proxy.fail(/server.json/, fault);
    await demo.load();
    await demo.paste('#a-list', '7, 8');
    await demo.paste('#b-list', '2');
    await demo.until('#verdict', said);
    expect(await demo.texts('#alone:not([hidden])')).toEqual([]);
    expect(await demo.text('#product-list')).toMatch(/^14, 16, 0/);

    proxy.mend();
    proxy.dropConnections();
    await demo.verdict();
    await expectWorking(demo);
    expect(await demo.text('#a-list')).toBe('7, 8');
  });
}
