/**
 * Packs the project, installs the tarball outside the checkout, and tests it there in real
 * bundlers, browsers and runtimes. Arguments go to vitest.
 */
import { runChecksIn } from './support/run-checks.mjs';

runChecksIn('checks/package');
