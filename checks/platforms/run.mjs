/**
 * Tests the packed tarball in frameworks, React Native's toolchain, and other versions of npm and
 * TypeScript. It takes minutes, so CI leaves it out. Arguments go to vitest.
 */
import { runChecksIn } from '../package/support/run-checks.mjs';

runChecksIn('checks/platforms');
