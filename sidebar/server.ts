import type { Reply, Request } from "../src/commands/contract.ts";
import { GRANT_BOTH, lacksScope } from "../src/commands/scopes.ts";
import { pageData } from "./page-data.ts";
import { runOnServer } from "./script-run.ts";

export function call(request: Request): Promise<Reply> {
  return runOnServer("sidebarRequest", { secret: pageData("secret"), ...request });
}

export function failureText(error: unknown): string {
  const cause = error instanceof Object && "message" in error ? String(error.message) : String(error);
  if (lacksScope(cause)) return GRANT_BOTH;
  if (/PERMISSION_DENIED|authoriz/i.test(cause)) {
    return "Google refused the request. This happens when a browser is signed in to several Google accounts: open the file in a private window with just one.";
  }
  const advice = /NetworkError|HTTP 0/.test(cause)
    ? "The request did not get through. Check your connection and try again"
    : "Guildsheet was interrupted. Try again";
  return `${advice}: nothing will be done twice. (${cause})`;
}
