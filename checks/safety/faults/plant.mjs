/** Plants faults in a copy of the real core, and judges what a check then finds. */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { fromRoot } from '../../../tools/lib/project.mjs';

/**
 * Copies core-c, and makes each edit `[file, old, planted]` in the copy. Returns a function from a
 * source's path to its copy's.
 */
export function plant(name, edits) {
  const copy = `build/planted/${name}`;
  cpSync(fromRoot('core-c'), fromRoot(copy, 'core-c'), { recursive: true });
  for (const [file, old, planted] of edits) {
    const path = fromRoot(copy, 'core-c', file);
    const text = readFileSync(path, 'utf8');
    if (!text.includes(old)) throw new Error(`${file} no longer has ${old}`);
    writeFileSync(path, text.replace(old, planted));
  }
  return (source) => `${copy}/${source}`;
}

/** Like `plant`, but returns `sources` with only those named in `changed` taken from the copy. */
export function plantAmong(sources, changed, name, edits) {
  const copyOf = plant(name, edits);
  return sources.map((source) =>
    changed.some((file) => source === `core-c/${file}`) ? copyOf(source) : source,
  );
}

/** Each pattern must match one of the findings, and each finding one of the patterns. */
export function expecting(patterns, findings) {
  const missed = patterns.filter((pattern) => !findings.some((text) => pattern.test(text)));
  const extra = findings.filter((text) => !patterns.some((pattern) => pattern.test(text)));
  return {
    findings: [...missed.map((p) => `missed: ${p}`), ...extra.map((text) => `unexpected: ${text}`)],
    summary: `${patterns.length - missed.length} of ${patterns.length} caught`,
  };
}

export const failureOf = (promise) =>
  promise.then(
    () => [],
    (error) => [error.message],
  );
