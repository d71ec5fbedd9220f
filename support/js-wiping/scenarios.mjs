/**
 * Uses of the public API by a careful caller, who wipes each secret result and destroys each object.
 * A scenario takes the tools of residue.mjs. A new call that handles a secret needs one here.
 */
import { channelScenarios } from './scenarios/channel.mjs';
import { handshakeScenarios } from './scenarios/handshakes.mjs';
import { hpkeScenarios } from './scenarios/hpke.mjs';
import { kemScenarios } from './scenarios/kems.mjs';
import { keyFileScenarios } from './scenarios/key-files.mjs';
import { nobleScenarios } from './scenarios/noble.mjs';
import { requestScenarios } from './scenarios/requests.mjs';
import { ringScenarios } from './scenarios/rings.mjs';

/** `library` has the exports of every entry point. Returns pairs of a name and a scenario. */
export const scenariosFor = (library) =>
  [
    kemScenarios,
    keyFileScenarios,
    nobleScenarios,
    hpkeScenarios,
    requestScenarios,
    handshakeScenarios,
    channelScenarios,
    ringScenarios,
  ].flatMap((list) => [...list(library)]);
