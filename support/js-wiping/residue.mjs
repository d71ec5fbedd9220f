/**
 * Finds what a scenario leaves in the package's arrays. It runs twice, with different secrets. What
 * an array holds after the second run, and none held after the first, depends on a secret. That is
 * a finding unless the scenario has shown it to be public, so no list of the secrets is needed.
 *
 * A module's linear memory also keeps pieces of public arguments, so it is only searched for the
 * secrets that the scenario saw. test/safety/wiping.test.mjs checks it in full.
 */
import { takeAllocations } from './allocations.mjs';
import { drawFrom, settle } from './host.mjs';
import { seeded } from '../data.mjs';

const PAGE = 65536;
const isLinearMemory = ({ buffer }) => buffer.byteLength > 0 && buffer.byteLength % PAGE === 0;
const bytesOf = (view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);
const contentOf = ({ buffer, part }) =>
  buffer.byteLength ? Buffer.from(buffer, ...part).latin1Slice() : '';

/** The callers that made an array, innermost first. The engine's own functions have no line. */
const callersOf = ({ stack }) => stack.split('\n').filter((line) => /:\d+:\d+\)?$/.test(line));

/** Eight bytes from the start, middle and end of a secret, unless they are too plain to recognise. */
const piecesOf = (secret) =>
  [0, secret.length >> 1, secret.length - 8]
    .map((at) => secret.subarray(at, at + 8))
    .filter((piece) => new Set(piece).size > 4)
    .map((piece) => piece.latin1Slice());

/** Returns `residueOf(scenario)` for the package whose files are at or below `path`. */
export function watchPackage(path) {
  const takeOurs = () => takeAllocations().filter((made) => callersOf(made)[0]?.includes(path));
  const scenariosSeen = new Set();
  /** The arrays that the package may hold for good: those from loading and from each first use. */
  let lasting = [];
  let runs = 0;

  async function runOnce(scenario) {
    const label = `wiping ${runs++}`;
    const random = seeded(label);
    const [made, secrets, published] = [takeOurs(), [], []];
    const noteSecret = (view) => {
      secrets.push(Buffer.from(bytesOf(view)));
      return view;
    };
    // Every draw in a run gives the same bytes, so a scenario can learn a failed call's ciphertext.
    drawFrom((length) => noteSecret(seeded(`${label} drawn`).bytes(length)));
    await scenario({
      /** Secret bytes, which differ between the runs. */
      secret: (length) => noteSecret(random.bytes(length)),
      /** Wipes a secret result, as its caller should, and returns a copy. */
      receive(result) {
        const copy = noteSecret(new result.constructor(result));
        bytesOf(result).fill(0);
        return copy;
      },
      /** Runs an action that sees no secret. Its result, and all that it leaves, is public. */
      publicly(action) {
        made.push(...takeOurs());
        const result = action();
        const left = takeOurs();
        made.push(...left);
        published.push(...left.filter((array) => !isLinearMemory(array)).map(contentOf));
        if (ArrayBuffer.isView(result)) published.push(bytesOf(result).latin1Slice());
        return result;
      },
    });
    await settle();
    return { made: [...made, ...takeOurs()], secrets, published };
  }

  /** Runs a scenario again. Resolves to what it `made`, and where it leaves anything `earlier` lacks. */
  async function compareWith(earlier, scenario) {
    const known = new Set(earlier.filter((array) => !isLinearMemory(array)).map(contentOf));
    const { made, secrets, published } = await runOnce(scenario);
    const isPublic = (content) => published.some((text) => text.includes(content));
    // An expanded private key has the public key inside it.
    const pieces = [...new Set(secrets.flatMap(piecesOf))].filter((piece) => !isPublic(piece));
    function holdsSecret(array) {
      if (isLinearMemory(array)) {
        // Nearly all of it is zero, and no piece has a long run of zeros.
        const text = contentOf(array).replace(/\0{8,}/g, '\0'.repeat(8));
        return pieces.some((piece) => text.includes(piece));
      }
      const content = contentOf(array);
      return !known.has(content) && /[^\0]/.test(content) && !isPublic(content);
    }
    const describe = (array) =>
      `${array.buffer.byteLength} bytes made ${callersOf(array)
        .slice(0, 3)
        .map((line) => line.trim())
        .join(' ')}`;
    return { made, places: new Set([...earlier, ...made].filter(holdsSecret).map(describe)) };
  }

  return async function residueOf(scenario) {
    const earlier = [...lasting, ...(await runOnce(scenario)).made];
    if (!scenariosSeen.has(scenario)) lasting = earlier;
    scenariosSeen.add(scenario);
    const second = await compareWith(earlier, scenario);
    if (second.places.size === 0) return [];
    // Work that is done only now and then, such as a known-answer check, leaves nothing new twice.
    const third = await compareWith([...earlier, ...second.made], scenario);
    return [...second.places].filter((place) => third.places.has(place));
  };
}
