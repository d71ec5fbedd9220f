import { expect, test } from 'vitest';

async function send(demo, text) {
  await demo.paste('#message', text);
  await demo.press('#message-form .primary');
  await demo.until('#message[aria-invalid=true], #transcript .server');
}

async function enterRing(demo, n, q, a, b) {
  for (const [id, text] of Object.entries({ n, q, 'a-list': a, 'b-list': b })) {
    await demo.paste(`#${id}`, text);
  }
}

export function typing() {
  test('a long message arrives whole, or the limit is stated', async ({ demo }) => {
    const longest = 'é word'.repeat(2142).padEnd(12_858, '!');
    await send(demo, longest);
    expect(await demo.text('#message-size')).toBe('15,000 of 15,000 bytes');
    expect(await demo.text('#transcript .typed')).toBe(longest);
    await send(demo, `${longest}!`);
    expect(await demo.text('#message-size')).toBe('15,001 of 15,000 bytes: too long to send');
    expect(await demo.text('#transcript')).toBe('Nothing was sent.');
    expect(await demo.text('#message')).toBe(`${longest}!`);
  });

  test.for(['שלום, world!', 'مرحبا 123!'])('%s runs right to left', async (text, { demo }) => {
    await send(demo, text);
    const layout = await demo.page.evaluate(() => {
      const { firstChild } = document.querySelector('#transcript .typed');
      const [first, last] = [0, firstChild.length - 1].map((index) => {
        const range = new Range();
        range.setStart(firstChild, index);
        range.setEnd(firstChild, index + 1);
        return range.getBoundingClientRect().left;
      });
      return [getComputedStyle(document.querySelector('#message')).direction, first > last];
    });
    expect(layout).toEqual(['rtl', true]);
  });

  test('a NewHope hint that changes the secret is explained', async ({ demo }) => {
    await demo.press('input[value=NewHope]');
    await demo.press('#flip');
    // The high bit of the last hint changes the secret about every other time.
    for (let tries = 0; tries < 60; tries++) {
      await demo.choose('#bit', 8 * 2048 - 1);
      if ((await demo.verdict()) === 'Secrets differ') break;
    }
    expect(await demo.text('#verdict')).toMatch(/^Secrets differ This bit is in a rounding hint/);
    await demo.press('#flip');
  });

  test('the README’s example, in both forms', async ({ demo }) => {
    await enterRing(demo, '4', '17', '[1, 2, 3, 4]', '[0, 1]');
    expect(await demo.text('#product-list')).toBe('13, 1, 2, 3');
    await demo.press('#centred');
    expect(await demo.text('#product-list')).toBe('-4, 1, 2, 3');
    await demo.press('#centred');
  });

  test('a list outside the grammar gives its position, and no product', async ({ demo }) => {
    await enterRing(demo, '8', '12289', '1', '1');
    for (const [text, problem] of [
      ['\n1\n\n\n', 'Line 1, column 1: expected an integer, found a blank entry.'],
      ['1\n\u00a0\n3', 'Line 2, column 1: expected an integer, found “⟨U+00A0⟩”.'],
      ['vec![1; 4]', 'Line 1, column 6: expected an integer, found “1;”.'],
      ['1,234\n5,678', 'Line 1, column 1: “1,234” is ambiguous outside square brackets.'],
      ['0\t5\n1\t7', 'Line 1, column 1: expected an integer, found “0⟨tab⟩5”.'],
    ]) {
      await demo.choose('#a-list', text);
      const said = await demo.texts('#a-count, #a-error, #product-count, #transform-note');
      expect(said).toEqual(['Not read', problem, 'No product', '']);
      expect(await demo.text('#a-read')).toBe('');
    }
  });

  test('print-outs are read, and shown as they were read', async ({ demo }) => {
    await enterRing(demo, '4', '12289', '1', '1');
    for (const [text, count, read, product] of [
      ['[1.0e+00 2.5e+03]', '2 coefficients', '1, 2500', '1, 2500, 0, 0'],
      ['vector(GF(17), [1, 2, 3, 4])', '4 coefficients', '1, 2, 3, 4', '1, 2, 3, 4'],
      ['[4, 3, -2, 1] (4)', '4 coefficients', '4, 3, -2, 1', '4, 3, 12287, 1'],
      ['7.\r\n', '1 coefficient', '7', '7, 0, 0, 0'],
    ]) {
      await demo.choose('#a-list', text);
      expect(await demo.text('#a-count')).toBe(`${count} read`);
      expect(await demo.text('#a-read')).toBe(read);
      expect(await demo.text('#product-list')).toBe(product);
    }
  });

  test('half an emoji is refused beside either field', async ({ demo }) => {
    await demo.press('#chat-connect');
    await demo.until('#chat-verdict', 'Channel open');
    for (const [field, button] of [
      ['#message', '#message-form .primary'],
      ['#chat-message', '#chat-send'],
    ]) {
      await demo.page.evaluate((field) => {
        document.querySelector(field).value = 'hi 😀'.slice(0, -1);
      }, field);
      await demo.press(button);
      expect(await demo.text(`${field}-size`)).toMatch(/character 4 is only half.*U\+D83D/);
      await demo.paste(field, 'hi 😀');
    }
    expect(await demo.text('#transcript')).toBe('Nothing was sent.');
    await demo.press('#chat-send');
    await demo.until('#chat-log', 'I opened your 7-byte message');
    expect(await demo.texts('#chat-log .typed')).toEqual(['hi 😀', 'hi 😀']);
  });

  test('a refusal names the choice that is at fault', async ({ demo }) => {
    await demo.paste('#q', '2^127-1');
    expect(await demo.text('#ring-error')).toMatch(/^q must be at most 2\^64/);
    await demo.choose('#preset', 'Kyber (ML-KEM)');
    expect(await demo.text('#plan')).toContain('Root of unity for ring.ntt');
    await demo.choose('#method', 'iptntt');
    await demo.choose('#rounds', '1');
    await demo.paste('#n', '512');
    expect(await demo.text('#ring-error')).toBe(
      '1 round cannot work in this ring, so iptntt uses 2 rounds.',
    );
    expect(await demo.text('#plan')).toMatch(/^MethodiptnttRounds of splitting2/);
    await demo.choose('#rounds', '');
    await demo.choose('#method', 'auto');
  });

  test('the product follows n and q as they are typed, and a click counts', async ({ demo }) => {
    await enterRing(demo, '2', '17', '5, 6', '5');
    await demo.paste('#q', '7');
    expect(await demo.text('#product-list')).toBe('4, 2');
    await demo.paste('#n', 'x');
    expect(await demo.texts('#product-count, #transform-note')).toEqual(['No product', '']);
    const { x, y } = await demo.page.evaluate(() => {
      const button = document.querySelector('#b-shapes :last-child');
      button.scrollIntoView({ block: 'center' });
      return button.getBoundingClientRect().toJSON();
    });
    await demo.page.keyboard.press('Backspace');
    await demo.page.keyboard.press('4');
    await demo.page.mouse.click(x + 10, y + 10);
    expect(await demo.text('#b-list')).toBe('0, 0, 1, 0');
    expect(await demo.text('#product-list')).toBe('0, 0, 5, 6');
  });

  test('a method that does not fit is refused, and the ring is kept', async ({ demo }) => {
    await demo.choose('#method', 'kred');
    await demo.choose('#preset', 'Kyber (ML-KEM)');
    expect(await demo.text('#ring-error')).toMatch(/^kred cannot work in this ring, so auto/);
    expect(await demo.text('#product-count')).toBe('256 coefficients');
    expect(await demo.text('#polynomials')).not.toContain('There is no ring');
    await demo.choose('#method', 'auto');
    for (const [text, q] of [
      ['0x3001', 12289],
      ['17n', 17],
      ['3*2^12+1', 12289],
    ]) {
      await demo.paste('#q', text);
      expect(await demo.text('#ring-read')).toContain(`coefficients modulo ${q}.`);
    }
  });
}
