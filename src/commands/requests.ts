import * as v from "valibot";
import { unique } from "../common/lists.ts";
import { attempt, Refusal, unlessRefused } from "../common/refusal.ts";
import { sentences } from "../common/text.ts";
import { draftOf, gameNamed } from "../games/index.ts";
import { resultText } from "../knowledge/result.ts";
import { needsUpgrade, upgradeCampaign } from "../reconcile/upgrade.ts";
import { adopt } from "../setup/adoption/adopt.ts";
import { othersAreGm, repairProtection, repairProtectionIfShared, restrictToGm } from "../setup/rights.ts";
import { setUp } from "../setup/set-up.ts";
import type { Links } from "../store/links.ts";
import { checkFormat, Reader, tablesOf } from "../store/reader.ts";
import type { Transaction } from "../store/transaction.ts";
import { layoutOnSheet, type Workbook } from "../store/workbook.ts";
import { manifestOf } from "../tables/manifest.ts";
import { audit } from "./audit.ts";
import { type Reply, type Request, requestSchema } from "./contract.ts";
import { type LoggedCommand, perform } from "./logged-commands.ts";
import { entriesBefore, newsFor, readInFull } from "./news.ts";
import { linkedPlayers } from "./pages/for-gm.ts";
import { manageLinks } from "./pages/manage.ts";
import { writePlayersView } from "./players-view.ts";
import { runCommand } from "./run-command.ts";
import { summary } from "./selected.ts";
import { rollTicks } from "./ticks.ts";

const LISTED_FINDINGS = 300;

/**
 * Reads without the lock, so that an open sidebar never delays a roll. A poll reads the Log's head and one tab, and the
 * rest only if either has changed.
 */
function refresh(book: Workbook, request: Request): Reply {
  const { command, seen, stamps } = request;
  const reader = new Reader(book);
  const selection = book.selection();
  const table = layoutOnSheet(book, selection?.sheet)?.name;
  const isActors = reader.games.some(({ actors }) => actors === table);
  const reply = { selection: table && selection && isActors ? { table, row: selection.area.row } : undefined };
  if (command.type === "poll" && reader.has("Log")) {
    const tables = tablesOf(reader);
    // Alternate between the user's current tab, where edits are likeliest, and each tab in rotation.
    const watched = (command.count % 2 === 0 && table) || tables[Math.floor(command.count / 2) % tables.length];
    if (watched) reader.grid(watched);
    const news = newsFor(reader, request, 0);
    const isQuiet =
      news.last === seen && Object.keys(news.grids).length === 0 && tables.every((name) => stamps?.[name]);
    if (isQuiet) return { ...reply, news };
  }
  const full = command.type === "poll" ? new Reader(book) : reader;
  checkFormat(draftOf(full));
  for (const name of tablesOf(full)) readInFull(full, name);
  const news = newsFor(full, request);
  if (command.type === "look" || command.type === "poll") return { ...reply, news };
  const isGm = reader.isGm();
  return {
    ...reply,
    news,
    permissions: { isGm, othersAreGm: isGm && othersAreGm(book), decimalMark: reader.decimalMark() },
  };
}

function open(book: Workbook, request: Request): Reply {
  const message = repairProtection(book);
  const reply = refresh(book, request);
  const { grids = {}, manifest = manifestOf() } = reply.news ?? {};
  const settings = draftOf({
    grid: (name) => grids[name],
    has: (name) => name in grids,
    manifest: () => manifest,
    decimalMark: () => undefined,
  });
  if (!needsUpgrade(settings)) return { ...reply, message };
  const notices = unlessRefused(() =>
    runCommand(book, (transaction) => {
      upgradeCampaign(transaction);
      return transaction.notices;
    }),
  );
  return { ...refresh(book, request), message: sentences(message, ...(notices ?? [])) };
}

function performOnce(transaction: Transaction, command: LoggedCommand, seen: number | undefined): Reply {
  const log = transaction.reader.log();
  const earlier = log
    .recent(seen === undefined ? 0 : log.head.last - seen)
    .find((entry) => entry.request === command.id);
  // A retry: the first reply was lost, so load every tab to resend the changed cells.
  if (earlier) for (const name of tablesOf(transaction.reader)) transaction.reader.grid(name);
  const { entry, message } = earlier ? { entry: earlier, message: undefined } : perform(transaction, command);
  // A roll appears in the Act view, so only the GM's commands need a message.
  const isRoll = command.type === "roll" || command.type === "sacrifice";
  return { entry: entry.number, message: isRoll ? "" : (message ?? resultText(entry)) };
}

function underLock(book: Workbook, request: Request, work: (transaction: Transaction) => Reply): Reply {
  const reply = runCommand(book, (transaction) => {
    const result = attempt(() => work(transaction));
    const outcome: Reply = result instanceof Refusal ? { refusal: result.message } : result;
    return {
      ...outcome,
      message: unique([outcome.message, ...transaction.notices])
        .filter(Boolean)
        .join(" "),
      news: newsFor(transaction.reader, request),
    };
  });
  return { ...reply, message: [reply.message, repairProtectionIfShared(book)].filter(Boolean).join(" ") };
}

function answer(book: Workbook, links: Links, request: Request): Reply {
  const { command } = request;
  switch (command.type) {
    case "open":
      return open(book, request);
    case "look":
    case "poll":
      return refresh(book, request);
    case "earlier":
      return { earlier: entriesBefore(new Reader(book), command.before) };
    case "show":
      new Reader(book).tab(command.place.table).sheet.select(command.place.row, command.place.column);
      return {};
    case "wake":
      return underLock(book, request, (transaction) => {
        upgradeCampaign(transaction);
        return { message: summary(rollTicks(transaction, transaction.reader.games)).join(" ") };
      });
    case "audit":
      return underLock(book, request, (transaction) => {
        const { entries, findings } = audit(transaction);
        return {
          audit: {
            entries,
            findings: findings.slice(0, LISTED_FINDINGS),
            more: Math.max(0, findings.length - LISTED_FINDINGS),
          },
        };
      });
    case "playersView":
      return underLock(book, request, (transaction) => ({ message: writePlayersView(transaction) }));
    case "protect":
      return { message: restrictToGm(book), ...refresh(book, request) };
    case "setUp":
      return { message: setUp(book, gameNamed(command.ruleset)).message, ...refresh(book, request) };
    case "adopt":
      return { message: adopt(book, command) };
    case "pages":
    case "pagesAddress":
    case "makeLink":
    case "revokeLink":
      return runCommand(book, (transaction) => manageLinks(transaction, links, command));
    default:
      return underLock(book, request, (transaction) => performOnce(transaction, command, request.seen));
  }
}

/**
 * The sidebar's single entry point. A refusal is returned as a reply; anything thrown is a failure that the sidebar may
 * retry.
 */
export function handleRequest(book: Workbook, links: Links, sent: unknown): Reply {
  const request = v.safeParse(requestSchema(), sent);
  if (!request.success)
    return {
      refusal: "That request is too long or not one that Guildsheet knows: shorten it, or open the sidebar again.",
    };
  const reply = attempt(() => answer(book, links, request.output));
  return reply instanceof Refusal ? { refusal: reply.message } : { ...reply, players: linkedPlayers(links) };
}
