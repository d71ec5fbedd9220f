/** The memory of running programs, from Linux's /proc. */
import { readFileSync, readdirSync } from 'node:fs';

/** Empty for a process that has just ended. */
function statusOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/status`, 'utf8');
  } catch {
    return '';
  }
}

const field = (status, name) =>
  Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(status)?.[1] ?? 0);

/** The resident bytes of a process and its descendants, without their code and other mapped files. */
export function residentBytes(root) {
  const statuses = readdirSync('/proc').filter(Number).map(statusOf);
  const below = (pid) =>
    statuses.reduce((sum, status) => {
      if (field(status, 'PPid') === pid) return sum + below(field(status, 'Pid'));
      if (field(status, 'Pid') !== pid) return sum;
      return sum + 1024 * (field(status, 'RssAnon') + field(status, 'RssShmem'));
    }, 0);
  return below(root);
}
