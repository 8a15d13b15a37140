import * as v from "valibot";
import { OWNER } from "../book/book.ts";
import type { Request } from "../google/desk.ts";
import { NO_SCREEN, type Runner, type Screen } from "./runner.ts";
import type { WebApp } from "./web-app.ts";

const Refused = v.object({ refusal: v.pipe(v.string(), v.nonEmpty()) });
const Address = v.pipe(v.string(), v.url());
const Pages = v.object({
  testLink: Address,
  rows: v.array(v.object({ row: v.unknown(), link: v.nullish(Address) })),
});
type Pages = v.InferOutput<typeof Pages>;

function unlessRefused(reply: unknown): unknown {
  if (v.is(Refused, reply)) throw new Error(reply.refusal);
  return reply;
}

async function runAsOwner(runner: Runner, call: Pick<Request, "name" | "args">, screen = NO_SCREEN): Promise<unknown> {
  const { value, error } = await runner.run({ ...call, mode: "command", user: OWNER }, screen);
  if (error !== undefined) throw new Error(error);
  return value;
}

/** Opens the GM's dialog unseen, for the secret that it carries. What the script says in its place is a refusal. */
async function dialogSecret(runner: Runner): Promise<string> {
  let html = "";
  let said = "The script did not open its dialog for players' pages.";
  const screen: Screen = {
    ...NO_SCREEN,
    show(shown) {
      if ("dialog" in shown) html = shown.dialog.html;
      if ("toast" in shown) said = shown.toast.message;
    },
    alert(alert) {
      said = alert.prompt;
      return NO_SCREEN.alert(alert);
    },
  };
  await runAsOwner(runner, { name: "showPlayerPages_" }, screen);
  const secret = /<body\b[^>]*\sdata-secret="([^"]*)"/.exec(html)?.[1];
  if (secret === undefined) throw new Error(said);
  return decodeURIComponent(secret);
}

/** Gets a player's link by the steps that a GM would take, through the script's own doors. A refusal is thrown. */
export async function playerLink(runner: Runner, app: WebApp): Promise<string> {
  const { id, address } = app.deployments.upToDate();
  const secret = await dialogSecret(runner);
  const ask = async (command: object): Promise<Pages> => {
    const reply = unlessRefused(await runAsOwner(runner, { name: "sidebarRequest", args: [{ secret, command }] }));
    if (!v.is(v.object({ pages: Pages }), reply)) throw new Error("The script did not list its players' pages.");
    return reply.pages;
  };
  const firstLink = ({ rows }: Pages): string | null | undefined => rows.find(({ link }) => link)?.link;

  const pages = await ask({ type: "pagesAddress", address });
  const testLink = new URL(pages.testLink);
  await app.load(id, testLink.search.slice(1));
  const test = { key: testLink.searchParams.get("key"), command: { type: "test" } };
  unlessRefused(await app.call(id, "pageRequest", [test]));

  const [first] = pages.rows;
  if (!first) throw new Error("This campaign has no row to play yet. Add one, and try again.");
  const link = firstLink(pages) ?? firstLink(await ask({ type: "makeLink", row: first.row }));
  if (!link) throw new Error("The script made no link.");
  return link;
}
