import { propertiesOf } from "../book/properties.ts";
import type { Execution } from "./execution.ts";
import { service } from "./service.ts";

const VALUE_BYTES = 9 * 1024;

function properties(run: Execution, user: string | null): object {
  const { book } = run;
  const getProperties = (): Record<string, string> => propertiesOf(book.facts(), user);
  const getProperty = (key: string): string | null => new Map(Object.entries(getProperties())).get(String(key)) ?? null;
  const setProperty = (key: string, value: string): void => {
    if (Buffer.byteLength(String(value)) > VALUE_BYTES) throw new Error("Argument too large: value");
    book.setProperty(user, String(key), String(value));
  };
  return service(run, "Properties", {
    getProperty: ["property", getProperty],
    getProperties: ["property", getProperties],
    setProperty: ["property", setProperty],
    deleteProperty: ["property", (key: string) => book.setProperty(user, String(key), null)],
  });
}

export function propertiesService(run: Execution): object {
  return service(run, "PropertiesService", {
    getUserProperties: ["property", () => properties(run, run.request.user)],
    getScriptProperties: ["property", () => properties(run, null)],
  });
}
