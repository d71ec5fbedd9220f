/** Residents in a real linear memory, against a model of what each should hold. */
import { afterEach, expect, test, vi } from 'vitest';
import { seeded, thrown } from '../../support/data.mjs';
import { Arena } from '../../ts/backend/arena.ts';
import { Residents } from '../../ts/backend/residents.ts';

const START = 1024;

function setUp(maximum) {
  const memory = new WebAssembly.Memory({ initial: 1, maximum });
  const arena = new Arena({ memory, __heap_base: { value: START }, __stack_pointer: {} }, 512);
  const residents = new Residents(arena);
  const keep = (bytes) => {
    const build = vi.fn(() => bytes);
    return { bytes, build, resident: residents.keep(build) };
  };
  const isIntact = ({ bytes, resident }) => {
    const { at, size } = residents.find(resident);
    const isBelowArguments = at >= START && at % 64 === 0 && at + size <= arena.base;
    return isBelowArguments && Buffer.from(memory.buffer, at, size).equals(bytes);
  };
  return { arena, residents, keep, isIntact };
}

afterEach(() => vi.restoreAllMocks());

test('each is built once and stays intact, in no more room than is in use at once', () => {
  const { arena, keep, isIntact } = setUp();
  const random = seeded('residents');
  const below = (limit) => Buffer.from(random.bytes(4)).readUInt32LE() % limit;
  const copies = vi.spyOn(Uint8Array.prototype, 'copyWithin');
  const live = [];
  const held = () => live.reduce((sum, { bytes }) => sum + bytes.length, 0);
  for (let step = 0; step < 300; step++) {
    // Ever larger ones fit ever fewer of the gaps.
    const next = keep(random.bytes(1 + below(2000 * (step + 1))));
    while (held() + next.bytes.length > 2 ** 22)
      live.splice(below(live.length), 1)[0].resident.release();
    live.push(next);
    expect(isIntact(next)).toBe(true);
    arena.reserve(arena.base + 5000).fill(0xff, arena.base);
    expect(live.every(isIntact)).toBe(true);
    expect(live.every(({ build }) => build.mock.calls.length === 1)).toBe(true);
  }
  expect(copies).toHaveBeenCalled();
  expect(arena.base).toBeLessThan(2 ** 22 + 2 ** 21 + 2 ** 14);
});

test('one that was released is built again, and not read where it was', () => {
  const { keep, isIntact } = setUp();
  const [first, second] = [1, 2].map((value) => keep(new Uint8Array(100).fill(value)));
  expect(isIntact(first)).toBe(true);
  first.resident.release();
  expect([second, first, second].map(isIntact)).toEqual([true, true, true]);
  expect(first.build).toHaveBeenCalledTimes(2);
});

test('one whose move was cut short is built again', () => {
  const { keep, isIntact } = setUp();
  const random = seeded('moved');
  const [small, moved, large] = [64, 1000, 50000].map((size) => keep(random.bytes(size)));
  [small, moved].forEach(isIntact);
  small.resident.release();
  const { copyWithin } = Uint8Array.prototype;
  vi.spyOn(Uint8Array.prototype, 'copyWithin').mockImplementationOnce(function (...range) {
    copyWithin.apply(this, range);
    throw new Error('a planted timeout');
  });
  expect(() => isIntact(large)).toThrow('a planted timeout');
  expect([moved, large, moved].map(isIntact)).toEqual([true, true, true]);
});

test('one that memory has no room for harms no other', () => {
  const { keep, isIntact } = setUp(2);
  const [small, huge, later] = [100, 2 ** 18, 200].map((size) => keep(seeded('full').bytes(size)));
  isIntact(small);
  expect(thrown(() => isIntact(huge)).code).toBe('LIMIT_EXCEEDED');
  expect([later, small].map(isIntact)).toEqual([true, true]);
});

test('what a call that was cut short left is wiped before the arguments move', () => {
  const { arena, keep, isIntact } = setUp();
  arena.reserve(0).fill(0xff, arena.base);
  arena.running = true;
  isIntact(keep(new Uint8Array(1000).fill(1)));
  expect(arena.reserve(0).includes(0xff)).toBe(false);
});

test("another memory's resident is refused", () => {
  const { resident } = setUp().keep(new Uint8Array(8));
  expect(thrown(() => setUp().residents.find(resident)).code).toBe('INVALID_LENGTH');
});
