// The GM's side of the players' pages: the address, its test, and the links.

import { groupBy } from "../../common/lists.ts";
import { attempt, Refusal, refuse } from "../../common/refusal.ts";
import { listed, sentences } from "../../common/text.ts";
import { PLAN } from "../../engine/language/known-names.ts";
import { Sight } from "../../knowledge/sight.ts";
import { type RowRef, refOf, rowAt } from "../../log/entry.ts";
import { playersOf } from "../../log/standings.ts";
import { reconcileHandEdits } from "../../reconcile/hand-edits.ts";
import { appendRows } from "../../store/append-rows.ts";
import { type Link, type Links, MOST_LINKS, type TestResult } from "../../store/links.ts";
import type { Transaction } from "../../store/transaction.ts";
import type { Draft } from "../../tables/draft.ts";
import { mixedUpRows } from "../../tables/identity.ts";
import { checkName } from "../../tables/lookup.ts";
import { PLAYERS_ROLL, PLAYERS_ROLL_ROW } from "../../tables/settings.ts";
import type { Row } from "../../tables/table.ts";
import { webAppAddress } from "./address.ts";
import { pageWarnings } from "./for-gm.ts";
import { markLinks, playerKey, rowOf } from "./linked-rows.ts";

export type LinksCommand =
  { type: "pages" } | { type: "pagesAddress"; address: string } | { type: "makeLink" | "revokeLink"; row: RowRef };

/** What the dialog shows. It has every key, so it is for the GM alone. */
export interface PagesState {
  address?: string;
  testLink?: string;
  test?: TestResult;
  /** How many people besides the owner may edit the file. */
  otherEditors: number;
  warnings: string[];
  /** One for each organization or character. */
  rows: { row: RowRef; name: string; link?: string }[];
  /** The rows that players will not see, each with the reason. */
  hidden: string[];
}

function newKey({ book }: Transaction): string {
  return book.uuid().replace(/-/g, "");
}

function linksByPlayer(draft: Draft, links: Links): Map<string | undefined, Link[]> {
  return groupBy(links.all(), (link) => {
    const row = rowOf(draft, link);
    return row && playerKey(row);
  });
}

function makeLink(transaction: Transaction, links: Links, row: Row): string {
  const { book, draft } = transaction;
  if (links.test?.result !== "passed")
    refuse("Open the test link first, to see that Google lets a page reach this file.");
  checkName(row);
  const made = linksByPlayer(draft, links);
  if (made.has(playerKey(row))) return "";
  for (const dead of made.get(undefined) ?? []) links.revoke(dead);
  if (links.all().length >= MOST_LINKS) refuse(`A file can have ${MOST_LINKS} links: revoke one first.`);

  const blanks = row.table.rows.filter((each) => playerKey(each) === playerKey(row) && each.field("Visibility").blank);
  const isMarked = transaction.editUnlogged(() => {
    for (const each of blanks) each.set("Visibility", "Name only");
  });
  transaction.commit();
  const settings = transaction.draft.table("Settings");
  if (settings.named(PLAYERS_ROLL).length === 0) appendRows(book, settings, [PLAYERS_ROLL_ROW]);
  markLinks(book);
  // The key comes last, so that an interruption leaves no link to a file that is not ready for it.
  book.flush();
  links.add({ key: newKey(transaction), table: row.table.name, id: row.id });
  const planned = row.table.rows.filter(
    (each) => each.table.owns(PLAN) && each.text(PLAN) && [each, ...playersOf(draft, each)].includes(row),
  );
  return sentences(
    isMarked && `The Visibility of ${row.name} was blank, and is now Name only: other players see just the name`,
    planned.length > 0 &&
      `With no order, ${listed(planned.map(({ name }) => name))} will act by a Plan that the player cannot see: clear it if you would rather not`,
  );
}

function revokeLink({ draft }: Transaction, links: Links, row: Row): string {
  for (const link of linksByPlayer(draft, links).get(playerKey(row)) ?? []) links.revoke(link);
  return `The link of ${row.name} no longer works.`;
}

function stateOf({ book, draft, reader }: Transaction, links: Links): PagesState {
  const made = linksByPlayer(draft, links);
  // A row that holds another's ID would be listed with the other's link.
  const players = groupBy(
    reader.games.flatMap(({ actors }) => draft.table(actors).rows.filter((row) => !mixedUpRows(row.table).has(row))),
    playerKey,
  );
  const hidden = attempt(() => new Sight(draft, reader.log().all()).unlistedRows());
  return {
    address: links.address,
    testLink: links.test && links.urlOf(links.test.key),
    test: links.test?.result,
    otherEditors: book.editorCount() - 1,
    warnings: hidden instanceof Refusal ? [`No page can open. ${hidden.message}`] : pageWarnings(links),
    rows: [...players].map(([key, rows]) => {
      const [row, [link] = []] = [rows[0] as Row, made.get(key)];
      return { row: refOf(row), name: row.name, link: link && links.urlOf(link.key) };
    }),
    hidden: hidden instanceof Refusal ? [] : hidden,
  };
}

function perform(transaction: Transaction, links: Links, command: LinksCommand): string {
  if (command.type === "pages") return "";
  if (command.type === "pagesAddress") {
    links.setAddress(webAppAddress(command.address), newKey(transaction));
    return "";
  }
  const { draft, reader } = transaction;
  const row = reader.games.some(({ actors }) => actors === command.row.table) && rowAt(draft, command.row);
  if (!row) refuse(`${command.row.name} is no longer in the campaign.`);
  return (command.type === "makeLink" ? makeLink : revokeLink)(transaction, links, row);
}

export function manageLinks(
  transaction: Transaction,
  links: Links,
  command: LinksCommand,
): { pages: PagesState; message: string } {
  transaction.requireGm("give players their own pages");
  for (const game of transaction.reader.games) reconcileHandEdits(transaction, game);
  // This gives every row an ID, which a link needs.
  transaction.commit();
  const message = perform(transaction, links, command);
  const pages = stateOf(transaction, links);
  if (!links.all().some((link) => rowOf(transaction.draft, link)))
    transaction.book.removeFromManifest({ playerLinks: true });
  return { pages, message };
}
