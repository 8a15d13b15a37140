import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { type Afterwards, tempFile } from "../support/browser-table.ts";

export const script = fileURLToPath(new URL("fixture.gs", import.meta.url));

/** The path of the fixture with a web app added, whose `edition()` tells one paste of it from another. */
export function webAppScript(edition = "first", afterwards?: Afterwards): string {
  const webApp = readFileSync(new URL("web-app.gs", import.meta.url), "utf8").replace('"first"', `"${edition}"`);
  const file = tempFile("Code.js", afterwards);
  writeFileSync(file, readFileSync(script, "utf8") + webApp);
  return file;
}
