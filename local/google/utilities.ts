import type { Execution } from "./execution.ts";
import { service } from "./service.ts";

export function utilities(run: Execution): object {
  const { desk } = run;
  const sleep = (milliseconds: number): void => {
    if (!(milliseconds >= 0 && milliseconds <= 300_000)) throw new Error("Invalid argument: milliseconds");
    desk.sleep(milliseconds);
  };
  return service(run, "Utilities", {
    getUuid: ["utility", () => desk.uuid()],
    sleep: ["utility", sleep],
  });
}
