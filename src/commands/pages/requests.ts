// Answers a player's page. A visitor runs with the GM's rights, so only what is built for that player may be returned,
// and never the message of a refusal or an error that was meant for the GM.

import * as v from "valibot";
import { attempt, isRefusal, Refusal, refuse } from "../../common/refusal.ts";
import { turnNumber } from "../../engine/model/turn-number.ts";
import { gameOf } from "../../games/index.ts";
import { PlayerView } from "../../knowledge/page/page.ts";
import {
  BAD_REQUEST,
  BUSY,
  DEAD_LINK,
  INTERRUPTED,
  NEEDS_MENDING,
  NOT_ON_OFFER,
  OLD_DEPLOYMENT,
  TOO_FAST,
} from "../../knowledge/page/sentences.ts";
import type { Link } from "../../store/links.ts";
import { WHOLE_LOG } from "../../store/log-book.ts";
import { Reader } from "../../store/reader.ts";
import type { Transaction } from "../../store/transaction.ts";
import type { Workbook } from "../../store/workbook.ts";
import type { Draft } from "../../tables/draft.ts";
import { runCommand } from "../run-command.ts";
import { settleBeforeRolling } from "../ticks.ts";
import { type PageChange, type PageCommand, type PageReply, pageCommandSchema } from "./contract.ts";
import { markLinks, rowOf } from "./linked-rows.ts";
import { giveOrder, sacrificeLastRoll, withdrawOrder } from "./orders.ts";
import { answerTestLink } from "./test-link.ts";
import type { Visit } from "./visit.ts";

/** A reply, and for the GM the first fault that stopped any of it. */
type Answer = PageReply & { fault?: string };

const CLOSED: PageReply = { refusal: DEAD_LINK, next: "close" };

/** Nothing if the link's row is gone. */
function viewFor(reader: Reader, draft: Draft, link: Link): PlayerView | undefined {
  const row = rowOf(draft, link);
  return row && new PlayerView(draft, reader.log().all(), row);
}

function read(book: Workbook, link: Link, command: Exclude<PageCommand, PageChange>): Answer {
  const unlocked = new Reader(book);
  // The cells may not have caught up with the Log, so wait for that roll, or finish it.
  const isUnfinished = unlocked.log(WHOLE_LOG).head.open.length > 0;
  const reader = isUnfinished ? runCommand(book, (transaction) => transaction.reader) : unlocked;
  const view = viewFor(reader, reader.view(), link);
  if (!view) return CLOSED;
  if (command.type === "open") return { page: view.page(command), fault: view.fault };
  const prospect = view.prospectsOf(command.row)?.of(command.order) ?? { refusal: NOT_ON_OFFER };
  return { prospect, fault: view.fault };
}

function perform(transaction: Transaction, view: PlayerView, command: PageChange, request: string): string {
  const { draft, entries } = view.audience;
  if (entries.some((entry) => entry.request === request)) return "That had gone through already.";
  if (command.turn !== turnNumber(draft, view.game))
    refuse(
      `That was for ${view.game.turnName(draft).toLowerCase()} ${command.turn}, which is over: read the news, and see if you still want to.`,
      "for a player",
    );
  const prospects = view.prospectsOf(command.row) ?? refuse(NOT_ON_OFFER, "for a player");
  if (command.type === "order") return giveOrder(transaction, prospects, command, request);
  if (command.type === "withdraw") return withdrawOrder(transaction, prospects.form, request);
  return sacrificeLastRoll(transaction, prospects.form, { ...command, request });
}

/** A refusal that is not for the player is thrown on. */
function performUnderLock(transaction: Transaction, link: Link, command: PageChange): Answer {
  transaction.access.assumeGm();
  const game = gameOf(transaction.draft, link.table);
  if (game) settleBeforeRolling(transaction, game);
  const view = viewFor(transaction.reader, transaction.draft, link);
  if (!view) return CLOSED;
  // The row's ID keeps one player's requests apart from another's.
  const message = attempt(() => perform(transaction, view, command, `${link.id} ${command.id}`));
  const { fault } = view;
  if (message instanceof Refusal) {
    if (message.code !== "for a player" && message.code !== "confirm") throw message;
    return { refusal: message.message, next: message.code === "confirm" ? "confirm" : undefined, fault };
  }
  transaction.commit();
  return { message, fault };
}

function change(book: Workbook, link: Link, command: PageChange): Answer {
  const [done, reader] = runCommand(
    book,
    (transaction) => [performUnderLock(transaction, link, command), transaction.reader] as const,
    { needsWholeLog: true },
  );
  // Built from the cached tabs once the lock is free, since the odds take longer than the order.
  const view = viewFor(reader, reader.view(), link);
  return view ? { ...done, page: view.page(command) } : CLOSED;
}

function answer(visit: Visit, link: Link, command: PageCommand): Answer {
  try {
    const book = visit.book();
    if (!book.manifest().playerLinks && rowOf(new Reader(book).view(), link)) markLinks(book);
    return "id" in command ? change(book, link, command) : read(book, link, command);
  } catch (error) {
    if (isRefusal(error, "busy")) return { refusal: BUSY, next: "queue" };
    if (error instanceof Refusal) return { refusal: NEEDS_MENDING, fault: error.message };
    visit.logError(error);
    return { refusal: INTERRUPTED, next: "retry", fault: `Google reported an error. (${String(error)})` };
  }
}

/** A page's first load is the command `open`. */
export function handlePageRequest(visit: Visit, sent: unknown): PageReply {
  const { links } = visit;
  const request = v.safeParse(v.object({ key: v.pipe(v.string(), v.maxLength(64)), command: v.unknown() }), sent);
  if (!request.success) return CLOSED;
  const { key, command } = request.output;
  const link = links.withKey(key);
  if (!link && key !== links.test?.key) return CLOSED;
  if (!links.isCurrent) return { refusal: OLD_DEPLOYMENT };
  if (!links.admit(key, visit.now)) return { refusal: TOO_FAST, next: "retry" };
  links.noteDeployed();
  if (!link) return answerTestLink(visit, v.is(v.object({ type: v.literal("test") }), command));

  const parsed = v.safeParse(pageCommandSchema(), command);
  if (!parsed.success) return { refusal: BAD_REQUEST };
  const { fault, ...reply } = answer(visit, link, parsed.output);
  if (fault || (reply.page && !reply.refusal))
    links.setFault(link, parsed.output.type === "open" ? "reading" : "ordering", fault);
  return reply;
}
