import { expect, test } from 'vitest';

/** Whether all of an element is on the screen, and the page is no wider than the screen. */
const look = ({ page }, selector) =>
  page.evaluate((selector) => {
    const { top, bottom } = document.querySelector(selector).getBoundingClientRect();
    const { scrollWidth, clientWidth } = document.documentElement;
    return { inView: top > -1 && bottom < innerHeight + 1, tooWideBy: scrollWidth - clientWidth };
  }, selector);

const GOOD = { inView: true, tooWideBy: 0 };

/** Presses a button that has only just been scrolled on to the screen. */
async function tap(demo, selector) {
  await demo.page.evaluate((selector) => {
    document.querySelector(selector).scrollIntoView({ block: 'end' });
  }, selector);
  await demo.press(selector);
}

export function smallScreen() {
  test.for(['100%', '150%'])('at 360 pixels, with text at %s', async (size, { demo }) => {
    await demo.page.setViewport({ width: 360, height: 640 });
    await demo.page.evaluate((size) => (document.documentElement.style.fontSize = size), size);

    await tap(demo, '#exchange-form .primary');
    await demo.verdict();
    expect(await look(demo, '#verdict')).toEqual(GOOD);

    await demo.paste('#message', 'w'.repeat(6000));
    await tap(demo, '#message-form .primary');
    await demo.until('#transcript .server');
    expect(await look(demo, '#transcript .server')).toEqual(GOOD);

    await tap(demo, '#chat-connect');
    await demo.until('#chat-verdict', 'Channel open');
    await demo.paste('#chat-message', 'w'.repeat(6000));
    await tap(demo, '#chat-send');
    await demo.until('#chat-log', 'I opened your');
    expect(await look(demo, '#chat-log > :last-child')).toEqual(GOOD);
    expect(await look(demo, '#chat-verdict')).toEqual(GOOD);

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
