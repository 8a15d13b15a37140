import type { Execution } from "./execution.ts";
import { service } from "./service.ts";

const VALUE_BYTES = 9 * 1024;
const STORE_BYTES = 500 * 1024;

type Values = Record<string, string>;

function properties(run: Execution, read: () => Values, write: (values: Values) => void): object {
  const setProperty = (key: string, value: string): void => {
    const values = { ...read(), [key]: String(value) };
    if (Buffer.byteLength(String(value)) > VALUE_BYTES) throw new Error("Argument too large: value");
    if (Buffer.byteLength(Object.entries(values).flat().join("")) > STORE_BYTES)
      throw new Error("You have exceeded the property storage quota.");
    write(values);
  };
  const deleteProperty = (key: string): void =>
    write(Object.fromEntries(Object.entries(read()).filter(([each]) => each !== String(key))));
  return service(run, "Properties", {
    getProperty: ["property", (key: string) => (Object.hasOwn(read(), key) ? read()[key] : null)],
    getProperties: ["property", () => ({ ...read() })],
    setProperty: ["property", setProperty],
    deleteProperty: ["property", deleteProperty],
  });
}

function userProperties(run: Execution): object {
  const { book } = run;
  const { user } = run.request;
  const all = () => book.facts().userProperties ?? [];
  return properties(
    run,
    () => Object.fromEntries(all().flatMap((each) => (each.user === user ? [[each.key, each.value]] : []))),
    (values) => {
      const own = Object.entries(values).map(([key, value]) => ({ user, key, value }));
      book.setFacts({ userProperties: [...all().filter((each) => each.user !== user), ...own] });
    },
  );
}

function scriptProperties(run: Execution): object {
  const { book } = run;
  return properties(
    run,
    () => book.facts().scriptProperties ?? {},
    (values) => book.setFacts({ scriptProperties: values }),
  );
}

export function propertiesService(run: Execution): object {
  return service(run, "PropertiesService", {
    getUserProperties: ["property", () => userProperties(run)],
    getScriptProperties: ["property", () => scriptProperties(run)],
  });
}
