import { format } from "node:util";
import type { Execution } from "./execution.ts";
import { propertiesService } from "./properties.ts";
import { service } from "./service.ts";
import { spreadsheetApp } from "./spreadsheet.ts";
import { htmlService } from "./ui.ts";
import { utilities } from "./utilities.ts";

/** The script's Date, reading the desk's clock. */
function clockedDate({ realm, desk }: Execution): DateConstructor {
  realm.Date.now = () => desk.now();
  return new Proxy(realm.Date, {
    construct: (target, args, newTarget) => Reflect.construct(target, args.length ? args : [desk.now()], newTarget),
  });
}

/** Everything that Apps Script adds to a bare JavaScript context. */
export function globals(run: Execution): Record<string, unknown> {
  const { desk } = run;
  const lock = service(run, "Lock", {
    tryLock: ["lock", (milliseconds: number) => desk.tryLock(milliseconds)],
    releaseLock: ["lock", () => desk.releaseLock()],
  });
  const logger =
    (level: "log" | "error") =>
    (...parts: unknown[]): void => {
      if (!run.stopped) desk.log(level, format(...parts));
    };
  return {
    SpreadsheetApp: spreadsheetApp(run),
    HtmlService: htmlService(run),
    LockService: service(run, "LockService", { getScriptLock: ["lock", () => lock] }),
    PropertiesService: propertiesService(run),
    Utilities: utilities(run),
    console: { log: logger("log"), error: logger("error") },
    Date: clockedDate(run),
  };
}
