import { types } from "node:util";
import vm from "node:vm";
import type { Book } from "../book/book.ts";
import { type Desk, type Html, type Request, TIME_LIMIT } from "./desk.ts";
import { type Before, type Call, Execution } from "./execution.ts";
import { globals } from "./globals.ts";
import { rangeHandle } from "./range.ts";
import type { Sandbox } from "./sandbox.ts";
import { unwrap } from "./service.ts";

export interface Outcome {
  value?: unknown;
  error?: string;
  /** Where the script threw. */
  stack?: string;
  /** It was killed, ran out of time or made a call that is not imitated. */
  stopped: boolean;
  calls: Call[];
  cellsRead: Record<string, number>;
}

const ENTRY = "localTableEntry";
const callEntry = new vm.Script(`${ENTRY}()`);

/** A deep copy whose arrays, objects and dates are of another context's classes. */
function copyInto(realm: typeof globalThis, value: unknown): unknown {
  if (types.isDate(value)) return new realm.Date(value.getTime());
  if (Array.isArray(value)) return realm.Array.from(value, (item) => copyInto(realm, item));
  if (typeof value !== "object" || value === null) return value;
  return realm.Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyInto(realm, item)]));
}

function argumentsFor(run: Execution, realm: typeof globalThis): unknown[] {
  const { edit, args = [] } = run.request;
  if (!edit) return args.map((arg) => copyInto(realm, arg));
  const { area, ...values } = edit;
  return [{ ...values, range: rangeHandle(run, area) }];
}

/** Loads the script afresh, as Google does for every call, and runs one function of it. */
export function execute(sandbox: Sandbox, request: Request, book: Book, desk: Desk, before?: Before): Outcome {
  const { context } = sandbox;
  const realm = context as typeof globalThis;
  const run = new Execution(request, book, desk, { Date: realm.Date, Error: realm.Error }, before);
  const outcome: Outcome = { stopped: false, calls: run.calls, cellsRead: run.cellsRead };
  const attempt = (step: () => void): void => {
    try {
      step();
    } catch (thrown) {
      const error = Object(thrown) as NodeJS.ErrnoException;
      if (error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") run.stopped = "Exceeded maximum execution time";
      outcome.error ??= error.message ?? String(thrown);
      outcome.stack ??= error.stack;
    }
  };

  Object.assign(context, globals(run));
  // Going through the context puts the function under vm's timeout, which ends even a loop that calls nothing.
  context[ENTRY] = (): unknown => {
    delete context[ENTRY];
    // Only the script's own functions can be called by name: `eval` would reach the private ones.
    const builtIn: unknown = context[request.name];
    sandbox.load();
    run.loaded = true;
    const entry: unknown = context[request.name];
    if (typeof entry !== "function" || entry === builtIn) throw new Error(`Script function not found: ${request.name}`);
    const value = entry(...argumentsFor(run, realm));
    return request.isPageLoad ? { ...unwrap<Html>(value, "HtmlOutput") } : copyInto(globalThis, value);
  };
  attempt(() => {
    outcome.value = callEntry.runInContext(context, { timeout: TIME_LIMIT[request.mode], displayErrors: false });
  });
  attempt(() => {
    run.checkAlive();
    run.flush();
  });
  desk.releaseLock();
  if (run.stopped) return { ...outcome, value: undefined, error: run.stopped, stopped: true };
  return outcome.error === undefined ? outcome : { ...outcome, value: undefined };
}
