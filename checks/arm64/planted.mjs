/** Shows that each check on arm64 fires on the faults of its kind, and not on sound code. */
import { expecting } from '../safety/faults/plant.mjs';
import { FAULTS, faultCalls } from '../safety/faults/subject.mjs';
import { CORE } from '../safety/native/builds.mjs';
import { checkDivisions } from './binary.mjs';
import { checkRegisters, checkStack, checkTraces } from './replays.mjs';

const literally = (texts) => texts.map((text) => new RegExp(text));

async function traces(cc) {
  const indexing = ['secretIndex', 'indexBesideSeed', 'indexWithAes', 'indexWithoutAes'];
  const calls = faultCalls('sound', 'declaredSeed', 'secretBranch', ...indexing);
  const { findings } = await checkTraces(FAULTS, cc, calls);
  return expecting(
    literally(['branch in .*: secretBranch', ...indexing.map((name) => `address in .*: ${name}`)]),
    // These calls have no recorded results.
    findings.filter((text) => !text.includes('differs from the recording')),
  );
}

async function stack(cc) {
  const { findings } = await checkStack(FAULTS, cc, faultCalls('sound', 'deepStack'));
  return expecting([/are wiped: deepStack/, /remains on the stack: deepStack/], findings);
}

/** This one takes the real core, and `calls` of it. */
export async function unwipedRegisters(cc, calls) {
  const call = calls.find(({ name }) => name === 'xwingDecapsulate');
  const { findings } = await checkRegisters(CORE, cc, [call], { unwiped: true });
  return expecting([/in a vector register/, /in an integer register/], findings);
}

const divisions = async (cc) =>
  expecting([/division in .*faults\.c/], (await checkDivisions(FAULTS, cc)).findings);

export const PLANTED = { traces, stack, divisions };
