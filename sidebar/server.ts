import type { Reply, Request, SentRequest } from "../src/commands/contract.ts";
import { GRANT_BOTH, lacksScope } from "../src/commands/scopes.ts";
import { pageData } from "./page-data.ts";

interface Runner {
  withSuccessHandler(handler: (reply: Reply) => void): Runner;
  withFailureHandler(handler: (error: Error) => void): Runner;
  sidebarRequest(request: SentRequest): void;
}

declare const google: { script: { run: Runner; host: { close(): void } } };

export function call(request: Request): Promise<Reply> {
  // Only plain JSON can be sent, so strip `undefined`.
  const plain = JSON.parse(JSON.stringify({ secret: pageData("secret"), ...request }));
  return new Promise((resolve, reject) =>
    google.script.run.withSuccessHandler(resolve).withFailureHandler(reject).sidebarRequest(plain),
  );
}

export function closeDialog(): void {
  google.script.host.close();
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

export function newRequestId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}
