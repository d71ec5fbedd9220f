/** Opens the demo in Chromium, and reads it as a visitor would. */

export async function openDemo(browser, url, prepare) {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  const problems = [];
  page.on('console', (message) => {
    if (['error', 'warn'].includes(message.type())) problems.push(message.text());
  });
  page.on('pageerror', (error) => problems.push(error.message));
  await page.setViewport({ width: 1200, height: 900 });
  await prepare?.(page);
  await page.goto(url);

  const demo = {
    page,
    problems,
    text: (selector) => page.$eval(selector, (node) => node.value ?? node.textContent),
    texts: (selector) => page.$$eval(selector, (nodes) => nodes.map((node) => node.textContent)),
    until: (selector, text) =>
      page.waitForFunction(
        (selector, text) => document.querySelector(selector)?.textContent.includes(text),
        { polling: 50 },
        selector,
        text,
      ),
    /** Resolves to the verdict of the exchange that is under way. */
    async verdict() {
      await page.waitForSelector('#flow[aria-busy=false]');
      return demo.text('#verdict strong');
    },
    /** Replaces a field's text and leaves the field. */
    async enter(selector, text) {
      await page.$eval(selector, (field) => (field.focus(), field.select()));
      await page.keyboard.sendCharacter(text);
      await page.keyboard.press('Tab');
    },
  };
  await page.waitForSelector('#plan dd, #page-error:not(:empty)');
  return demo;
}
