import { expect, test } from 'vitest';

/** Where an element is, whether all of it is on the screen, and whether the page is too wide. */
const look = ({ page }, selector) =>
  page.evaluate((selector) => {
    const { left, top, bottom } = document.querySelector(selector).getBoundingClientRect();
    const { scrollWidth, clientWidth } = document.documentElement;
    const inView = top > -1 && bottom < innerHeight + 1;
    return { left, top, inView, tooWideBy: scrollWidth - clientWidth };
  }, selector);

const scrollTo = ({ page }, selector, block) =>
  page.evaluate(
    (selector, block) => document.querySelector(selector).scrollIntoView({ block }),
    selector,
    block,
  );

/** To within a pixel, as Firefox's scroll position can be off by one. */
async function expectUnmoved(demo, selector, before) {
  const { top, ...rest } = await look(demo, selector);
  expect(Math.abs(top - before.top), selector).toBeLessThanOrEqual(1);
  expect(before).toMatchObject(rest);
}

/** Taps one spot twice, and checks after each outcome that the control is still there. */
async function tapTwice(demo, selector, outcome, block = 'end') {
  await scrollTo(demo, selector, block);
  const before = await look(demo, selector);
  expect(before.tooWideBy).toBe(0);
  for (const tap of [1, 2]) {
    await demo.page.mouse.click(before.left + 8, before.top + 8);
    await outcome(tap);
    await expectUnmoved(demo, selector, before);
  }
}

export function smallScreen() {
  test.for(['100%', '150%'])('at 360 pixels, with text at %s', async (size, { demo }) => {
    await demo.page.setViewport({ width: 360, height: 640 });
    await demo.page.evaluate((size) => (document.documentElement.style.fontSize = size), size);

    await tapTwice(demo, '#exchange-form .primary', demo.verdict, 'start');
    expect((await look(demo, '#verdict')).inView).toBe(true);
    await tapTwice(demo, '#flip', demo.verdict);

    await demo.press('input[value=X-Wing]');
    await demo.page.focus('input[value=X-Wing]');
    await scrollTo(demo, '#exchange-form', 'start');
    const form = await look(demo, '#exchange-form');
    for (const scheme of ['ML-KEM-512', 'ML-KEM-768']) {
      await demo.page.keyboard.press('ArrowDown');
      await demo.verdict();
      await expectUnmoved(demo, '#exchange-form', form);
      expect((await look(demo, `input[value=${scheme}]:checked`)).inView).toBe(true);
    }

    await demo.paste('#message', 'w'.repeat(6000));
    await tapTwice(demo, '#message-form .primary', () => demo.until('#transcript .server'));

    await tapTwice(demo, '#chat-connect', () => demo.until('#chat-verdict', 'Channel open'));
    await demo.paste('#chat-message', 'w'.repeat(6000));
    const reply = (tap) => demo.until(`#chat-log > :nth-child(${3 + 2 * tap})`, 'I opened your');
    await tapTwice(demo, '#chat-send', reply);
    expect(await demo.text('#chat-verdict')).toMatch(/^Channel open/);
    expect((await look(demo, '#chat-verdict')).inView).toBe(true);
    await tapTwice(demo, '#alter-page', () => demo.until('#chat-verdict', 'Connection lost'));
    expect((await look(demo, '#chat-form :focus')).inView).toBe(true);

    await demo.paste('#n', '16');
    await demo.paste('#q', '2^64 - 2^32 + 1');
    for (const name of 'ab') await demo.press(`#${name}-shapes button`);
    const hidden = await demo.page.evaluate(() =>
      Array.from(
        document.querySelectorAll('.operand textarea'),
        (box) => box.scrollHeight - box.clientHeight,
      ),
    );
    expect(hidden).toEqual([0, 0, 0]);
    expect((await look(demo, '#product-list')).tooWideBy).toBe(0);
  });
}
