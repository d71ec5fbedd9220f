/** The requests that a fresh process or page answers, given the entrants that it has. */
import { caseById } from './cases.mjs';
import { exchangeOf } from './kem-work.mjs';
import { race } from './race.mjs';

export function sessionOf(entrants) {
  const open = (id, caseId) =>
    entrants.find((entrant) => entrant.id === id).kem(caseById(caseId).scheme, 'exchange');
  return {
    open,

    entrants: () => entrants.map(({ id, name, role }) => ({ id, name, role })),

    /** The entrants are loaded and warmed up in the order of `ids`. */
    race: (caseId, ids, settings) =>
      race(
        caseById(caseId),
        [...new Set(ids)].flatMap((id) => entrants.filter((entrant) => entrant.id === id)),
        settings,
      ),

    /** Milliseconds to load an entrant and finish one exchange. */
    async firstCall(id, caseId) {
      const start = performance.now();
      await exchangeOf(await open(id, caseId))();
      return performance.now() - start;
    },
  };
}
