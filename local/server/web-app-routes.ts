import type { IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";
import * as v from "valibot";
import type { VisitorReply } from "../protocol.ts";
import type { Reply } from "./http.ts";
import type { WebApp } from "./web-app.ts";
import { errorPage, wrapperPage } from "./web-app-pages.ts";

const CALL_BYTES = 1024 * 1024;
/** Google keeps these parameters for itself. */
const RESERVED = ["c", "sid"];

const Call = v.object({ name: v.string(), args: v.array(v.unknown()) });

const html = (status: number, body: string): Reply => ({ status, type: "text/html", body });
const data = (status: number, reply: VisitorReply): Reply => ({
  status,
  type: "application/json",
  body: JSON.stringify(reply),
});
const unableToOpen = (status: number): Reply =>
  html(status, errorPage("Sorry, unable to open the file at this time.", "Please check the address and try again."));

async function answerLoad(app: WebApp, id: string, query: string): Promise<Reply> {
  if (RESERVED.some((name) => new URLSearchParams(query).has(name))) return unableToOpen(405);
  return app.load(id, query).then(
    (page) => html(200, wrapperPage(page)),
    (error: Error) => html(500, errorPage("Error", error.message)),
  );
}

async function answerCall(app: WebApp, id: string, request: IncomingMessage): Promise<Reply> {
  // Node reads no more of a body than its stated length, so that is all that needs checking.
  const length = Number(request.headers["content-length"] ?? Number.POSITIVE_INFINITY);
  if (length > CALL_BYTES) return data(413, { error: "The request is too large." });
  const call = await json(request).catch(() => undefined);
  if (!v.is(Call, call)) return data(400, { error: "That is not a call to the script." });
  return app.call(id, call.name, call.args).then(
    (value) => data(200, { value }),
    (error: Error) => data(200, { error: error.message }),
  );
}

/** Answers a request for anything under /macros/. */
export async function answerVisitor(app: WebApp, request: IncomingMessage): Promise<Reply> {
  const [, id = "", ending, query = ""] = /^\/macros\/s\/([\w-]+)\/(\w+)(?:\?(.*))?$/.exec(request.url ?? "") ?? [];
  if (!app.deployments.find(id)) return unableToOpen(404);
  switch (`${request.method} ${ending}`) {
    case "GET exec":
      return answerLoad(app, id, query);
    case "POST callback":
      return answerCall(app, id, request);
    case "GET dev":
      return html(
        403,
        errorPage("You need access", "An address that ends in /dev opens only for the script's editors."),
      );
    default:
      return unableToOpen(404);
  }
}
