import { useLayoutEffect, useState } from "preact/hooks";
import { attempt, Refusal } from "../../src/common/refusal.ts";

/** In milliseconds. With the step that overruns it, it must stay well under the 50 that people notice. */
const SLICE = 6;
/** Results are first shown early, and then seldom enough to be read. */
const [FIRST_SHOWN, SHOWN_EVERY] = [50, 500];

/** Work that fills `value` in as its steps are taken. */
export interface Job<T> {
  value: T;
  steps: Iterator<unknown>;
  /** Whether there is anything to show yet. */
  isReady(): boolean;
}

/** A new object each time that there is more to show. It is empty until there is anything. */
export interface Progress<T> {
  value?: T;
  isDone?: boolean;
  refusal?: Refusal;
}

const NOTHING_YET = {};

/** Runs a job in short slices, so that the page stays responsive. Returns a function that stops it. */
function runInSlices<T>(start: () => Job<T>, show: (progress: Progress<T>) => void): () => void {
  // Unlike a timer, a message is not held back for some milliseconds each time.
  const { port1, port2 } = new MessageChannel();
  let job: Job<T> | undefined;
  let timer: number | undefined;
  let showAt = performance.now() + FIRST_SHOWN;

  function slice(): void {
    const end = performance.now() + SLICE;
    job ??= start();
    let isDone = false;
    while (!isDone && performance.now() < end) isDone = job.steps.next().done === true;
    const progress = { value: job.value, isDone };
    if (!isDone && !(job.isReady() && end >= showAt)) {
      port2.postMessage(0);
      return;
    }
    showAt = end + SHOWN_EVERY;
    // A redraw gets a task of its own, so that it does not add to a slice's pause.
    timer = window.setTimeout(() => {
      show(progress);
      if (!isDone) timer = window.setTimeout(() => port2.postMessage(0));
    });
  }

  port1.onmessage = () => {
    const refusal = attempt(slice);
    if (refusal instanceof Refusal) show({ refusal });
  };
  port2.postMessage(0);
  return () => {
    port1.close();
    clearTimeout(timer);
  };
}

/** Runs a job in the background for as long as the component is shown. A new `start` function begins again. */
export function useBackground<T>(start: () => Job<T>): Progress<T> {
  const [shown, setShown] = useState<{ start?: typeof start; progress: Progress<T> }>({ progress: {} });
  useLayoutEffect(() => runInSlices(start, (progress) => setShown({ start, progress })), [start]);
  return shown.start === start ? shown.progress : NOTHING_YET;
}
