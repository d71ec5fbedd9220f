/**
 * Runs one case in this runtime. An entrant has an `id`, a `name`, a `role` ('ours', 'earlier',
 * 'rival' or 'floor') and any of `kem(scheme, work)`, `hpke(message)`, `request(scheme)`,
 * `product(ring)`, `rings()` and `floor(case)`. Each resolves to an implementation, or to undefined for work
 * that it does not offer.
 */
import { kemWork } from './kem-work.mjs';
import { interleave, warmUp } from './measure.mjs';
import { messageWork } from './message-work.mjs';
import { productWork } from './product-work.mjs';
import { requestWork } from './request-work.mjs';
import { ringWork } from './ring-work.mjs';

const warmed = new Set();

/** JavaScript takes longer than WASM to reach full speed, so it may ask for `extraWarmUps`. */
async function warmUpOnce({ id, extraWarmUps = 0 }, { scheme }, timer, settings) {
  const key = `${id} ${scheme?.id}`;
  if (warmed.has(key)) return;
  warmed.add(key);
  await warmUp(timer, { ...settings, warmUpMs: settings.warmUpMs * extraWarmUps });
}

function workOf(benchCase) {
  if (benchCase.job) return ringWork(benchCase);
  if (benchCase.ring) return productWork(benchCase);
  if (!benchCase.message) return kemWork(benchCase);
  return benchCase.message.answered ? requestWork(benchCase) : messageWork(benchCase);
}

/** Resolves to each contender's samples. Rejects, with nothing timed, if contenders disagree. */
export async function race(benchCase, entrants, settings) {
  const work = workOf(benchCase);
  const opened = [];
  try {
    for (const entrant of entrants) {
      const api = await (entrant.floor ? entrant.floor(benchCase) : work.open(entrant));
      if (api) opened.push({ ...entrant, api });
    }
    const contenders = opened.filter(({ floor }) => !floor);
    await work.check(contenders);
    const timers = [];
    for (const entrant of opened) {
      timers.push(entrant.floor ? entrant.api.timer() : await work.timer(entrant.api));
      await warmUpOnce(entrant, benchCase, timers.at(-1), settings);
    }
    const samples = await interleave(timers, settings);
    // Check again, because the optimising compiler has since replaced the code that was checked.
    await work.check(contenders);
    return opened.map(({ id, name, role }, i) => ({ id, name, role, samples: samples[i] }));
  } finally {
    for (const { api } of opened) api.close?.();
  }
}
