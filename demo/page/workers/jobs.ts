/** A job is an async generator run in a worker of its own, which the page can stop at any moment. */
import { reasonOf } from '../ui/format.js';

/** A worker's script comes from the server, which may hang. */
const LOADING_MILLISECONDS = 20_000;

type Message<Report> = { loaded: true } | { report: Report } | { finished: true; problem?: string };

/** The page's side. `finish` gets a problem if the job failed. Returns a function that stops it. */
export function startJob<Report>(
  script: string,
  input: unknown,
  report: (report: Report) => void,
  finish: (problem?: string) => void,
): () => void {
  const worker = new Worker(script, { type: 'module' });
  const giveUp = () => {
    stop();
    finish('The worker did not load. Is the server still running?');
  };
  const loading = setTimeout(giveUp, LOADING_MILLISECONDS);
  const stop = () => {
    clearTimeout(loading);
    worker.onmessage = worker.onerror = null;
    worker.terminate();
  };
  worker.onmessage = ({ data }: MessageEvent<Message<Report>>) => {
    if ('loaded' in data) return clearTimeout(loading);
    if ('report' in data) return report(data.report);
    stop();
    finish(data.problem);
  };
  worker.onerror = giveUp;
  worker.postMessage(input);
  return stop;
}

/** The worker's side. A lock makes jobs wait for each other, so that none skews another's times. */
export function serveJob<Input, Report>(job: (input: Input) => AsyncIterable<Report>): void {
  const send = (message: Message<Report>) => postMessage(message);
  onmessage = async ({ data }: MessageEvent<Input>) => {
    send({ loaded: true });
    const run = async () => {
      for await (const report of job(data)) send({ report });
    };
    try {
      await (navigator.locks?.request('ringkex timing', run) ?? run());
      send({ finished: true });
    } catch (error) {
      send({ finished: true, problem: reasonOf(error) });
    }
  };
}
