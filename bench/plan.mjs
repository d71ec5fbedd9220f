/**
 * The steps of a run in one runtime. Each resolves to rows of figures:
 * `{ id, name, unit, contenders: [{ id, name, role, samples, value }] }`, where less is better.
 */
import { CASES, COMPATIBLE_CASES, REQUEST_CASE, UNRIVALLED_CASES } from './cases.mjs';
import { UNTIMED } from './measure.mjs';
import { EXCHANGES } from './memory.mjs';
import { mean, median } from './statistics.mjs';

const COLD_CASE = 'ml-kem-768/exchange';

/** The Rust rivals share one wrapper of ours, whose size and start-up say nothing about them. */
const isInstallable = ({ id, role }) => role !== 'floor' && !/^(aws-lc|libcrux|tfhe)-/.test(id);

/** To keep a run short, a browser times the `js` backend against rivals in one case only. */
export const racesInPage = (entrant, runtimeId, step) =>
  entrant.id !== 'js' || (runtimeId === 'chromium' && step.id === 'ml-kem-768/exchange');

/** The rows that the docs quote most get more rounds. */
const isHeadline = (runtimeId, caseId) =>
  runtimeId === 'node26' && /^(seal|request|product)\/|\/exchange$/.test(caseId);

export async function inSession(runtime, action) {
  const session = await runtime.open();
  try {
    return await action(session);
  } finally {
    await session.close();
  }
}

const callFresh = (runtime, ...request) =>
  inSession(runtime, (session) => session.call(...request));
const idsOf = (entrants) => entrants.map(({ id }) => id);

/** The entrants that support the first-call case, checked for agreement but not yet timed. */
const coldContenders = ({ session, entrants }) =>
  session.call('race', COLD_CASE, idsOf(entrants.filter(isInstallable)), UNTIMED);

const valued = (contenders, average) =>
  contenders.map((contender) => ({ ...contender, value: average(contender.samples) }));

/** Entrants with the same id are different builds of one library. Only the fastest is reported. */
const fastestBuilds = (contenders) =>
  contenders.filter(
    (one) => !contenders.some(({ id, value }) => id === one.id && value < one.value),
  );

const speed = ({ id, name }) => ({
  id,
  async run({ runtime, session, entrants, settings }) {
    const rounds = isHeadline(runtime.id, id) ? settings.headlineRounds : settings.rounds;
    const contenders = await session.call('race', id, idsOf(entrants), { ...settings, rounds });
    // The collector runs in few of the batches, so a median would leave its cost out.
    return [{ id, name, unit: 'µs', contenders: fastestBuilds(valued(contenders, mean)) }];
  },
});

/** Reverses a list at every other start, so that nobody is always first. */
const inTurn = (list, start) => (start % 2 ? list.toReversed() : list);

/**
 * Memory layout can favour one contender for the whole life of a process, and more rounds do not
 * average that out. So each sample here is the mean of the rounds in one fresh process.
 */
const speedOverStarts = ({ id, name }) => ({
  id,
  async run({ runtime, entrants, settings }) {
    const contenders = entrants.map((entrant) => ({ ...entrant, samples: [] }));
    for (let start = 0; start < settings.starts; start++) {
      const order = inTurn(idsOf(entrants), start);
      for (const timed of await callFresh(runtime, 'race', id, order, settings)) {
        contenders.find((contender) => contender.id === timed.id).samples.push(mean(timed.samples));
      }
    }
    return [{ id, name, unit: 'µs', contenders: valued(contenders, mean) }];
  },
});

const firstCall = {
  id: 'first-call',
  async run(context) {
    const contenders = await coldContenders(context);
    for (let start = 0; start < context.settings.starts; start++) {
      for (const { id, samples } of inTurn(contenders, start)) {
        samples.push(await callFresh(context.runtime, 'firstCall', id, COLD_CASE));
      }
    }
    return [
      {
        id: 'first-call',
        name: 'Import and first ML-KEM-768 exchange',
        unit: 'ms',
        contenders: valued(contenders, median),
      },
    ];
  },
};

const memory = {
  id: 'memory',
  firstNodeOnly: true,
  async run(context) {
    const contenders = await coldContenders(context);
    const sizes = [];
    for (const { id } of contenders)
      sizes.push(await callFresh(context.runtime, 'memory', id, COLD_CASE));
    const row = (key, name, unit, scale) => ({
      id: `memory/${key}`,
      name,
      unit,
      contenders: contenders.map((contender, i) => ({
        ...contender,
        value: sizes[i][key] / scale,
      })),
    });
    return [
      row('loaded', 'Memory after one exchange', 'MB', 1e6),
      row('peak', `Peak memory over ${EXCHANGES} exchanges`, 'MB', 1e6),
      row('perKey', 'Memory for each private key held', 'kB', 1e3),
    ];
  },
};

export const STEPS = [
  ...[...CASES, REQUEST_CASE, ...COMPATIBLE_CASES].map(speed),
  firstCall,
  memory,
];

/** The steps of a race between two commits. */
export const AGAINST_STEPS = [
  ...[...CASES, ...COMPATIBLE_CASES, ...UNRIVALLED_CASES].map(speedOverStarts),
  firstCall,
  memory,
];
