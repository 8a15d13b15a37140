// The web app's two functions. Anyone who has its address can call them, and they run with the GM's rights.

import type { PageReply } from "../commands/pages/contract.ts";
import { handlePageRequest } from "../commands/pages/requests.ts";
import { once } from "../common/lists.ts";
import { DEAD_LINK, INTERRUPTED } from "../knowledge/page/sentences.ts";
import { pageWith } from "./html.ts";
import { readLinks } from "./links.ts";
import { logErrors } from "./log-errors.ts";
import { GoogleWorkbook } from "./workbook.ts";

/** Defined by the build. */
declare function playerPage_(): string;

const DEAD_PAGE = `<!doctype html><html lang="en"><head><title>Guildsheet</title></head><body><main style="padding:28px 12px;font:15px/1.45 Roboto,Arial,sans-serif"><h1 style="font-size:21px">Guildsheet</h1><p>${DEAD_LINK}</p></main></body></html>`;

/** Answers a player's page, which has the key of their link. */
export function pageRequest(request: unknown): PageReply {
  const reply = logErrors(() =>
    handlePageRequest(
      {
        links: readLinks(),
        now: Date.now(),
        book: once(() => new GoogleWorkbook()),
        logError: (error) => console.error(error),
      },
      request,
    ),
  );
  // Only plain JSON can be returned, so strip `undefined`.
  return reply ? JSON.parse(JSON.stringify(reply)) : { refusal: INTERRUPTED, next: "retry" };
}

/** Serves a player's page, with its first reply in it. */
export function doGet(event: GoogleAppsScript.Events.DoGet | undefined): GoogleAppsScript.HTML.HtmlOutput {
  const key = event?.parameter?.key;
  const reply = pageRequest({ key, command: { type: "open" } });
  const page =
    reply.next === "close"
      ? pageWith(DEAD_PAGE)
      : pageWith(playerPage_(), { key: String(key), reply: JSON.stringify(reply) });
  return page
    .setTitle(reply.page?.player ?? "Guildsheet")
    .addMetaTag("viewport", "width=device-width, initial-scale=1");
}
