import { last } from "../common/lists.ts";
import { attempt, unlessRefused } from "../common/refusal.ts";
import { counted, listed, sentences } from "../common/text.ts";
import { faultsIn } from "../engine/game/faults.ts";
import { gamesIn } from "../games/index.ts";
import { logFault } from "../store/log-fault.ts";
import { Reader, tablesOf } from "../store/reader.ts";
import type { Sheet, Workbook } from "../store/workbook.ts";
import { cellAt } from "../tables/address.ts";
import { FORMAT } from "../tables/settings.ts";
import { othersAreGm } from "./rights.ts";
import { ensurePlainTab } from "./sheets.ts";

export interface Verdict {
  /** The check's name, for a bug report. */
  name: string;
  milliseconds?: number;
  ok: boolean;
  /** What was found and, if it is wrong, what to do. */
  text: string;
}

const SCRATCH = "Guildsheet check";
const AWKWARD_TEXTS = ["007", "1-2", "TRUE", "=SUM(1)", "+1 Club", "'Tis", "<b>x</b>"];
const POLL_DELAYS = [0, 500, 1000, 2000, 3000, 4000];
const SLOW_ROLL_MS = 10_000;
const MAX_LISTED_FAULTS = 5;

type Found = Pick<Verdict, "ok" | "text">;

function verdict(ok: boolean, good: string, bad: string): Found {
  return { ok, text: ok ? good : bad };
}

function checkText(scratch: Sheet): Found {
  scratch.write(0, 0, AWKWARD_TEXTS);
  const [read = []] = scratch.values({ ...cellAt(0, 0), columns: AWKWARD_TEXTS.length });
  const altered = AWKWARD_TEXTS.filter((text, n) => read[n] !== text);
  return verdict(
    altered.length === 0,
    "Text reads back exactly as it was written.",
    `Sheets altered ${listed(altered)}. Avoid names that look like those.`,
  );
}

function checkAppend(scratch: Sheet): Found {
  scratch.append(AWKWARD_TEXTS);
  const read = last(scratch.rowsFrom(1)) ?? [];
  return verdict(
    AWKWARD_TEXTS.every((text, n) => read[n] === text),
    "A row can be added to the end of a tab, and read back from there.",
    "A row that was added to the end of a tab read back differently, so the Log may too. Please report this.",
  );
}

function checkPlainText(scratch: Sheet): Found {
  const cell = cellAt(2, 2);
  scratch.style(cell, { numberFormat: "@" });
  scratch.write(2, 2, ["plain"]);
  if (scratch.values(cell)[0]?.[0] !== "plain") scratch.writeToPlainText(2, 2, "plain");
  return verdict(
    scratch.values(cell)[0]?.[0] === "plain",
    "Text can be written to a cell that is formatted as plain text.",
    "Text is altered in cells that are formatted as plain text. Choose Format > Number > Automatic for Guildsheet's columns.",
  );
}

function checkProperties(book: Workbook): Found {
  const value = book.uuid();
  book.setUserProperty("check", value);
  return verdict(
    book.userProperty("check") === value,
    "Guildsheet can remember who set it up.",
    "Guildsheet cannot remember who set it up, so run this check again after you share the file.",
  );
}

function checkLock(book: Workbook): Found {
  const isHeld = book.lock(10_000);
  if (isHeld) book.unlock();
  return verdict(
    isHeld,
    "The lock that keeps two rolls apart can be taken.",
    "The lock could not be taken. Wait until nobody is rolling, and check again.",
  );
}

function checkFormula(book: Workbook, scratch: Sheet): Found {
  scratch.write(1, 0, [{ formula: '=ORG_CHANCE("1d4"; 2)' }]);
  const arrives = POLL_DELAYS.some((pause) => {
    book.sleep(pause);
    book.dropCache();
    return scratch.values(cellAt(1, 0))[0]?.[0] === 0.75;
  });
  return verdict(
    arrives,
    "A Guildsheet formula can be read, so ORG_ACTION can roll.",
    "A Guildsheet formula gave no value. Reload the file. If ORG_ACTION stays ready, select it and use Roll selected.",
  );
}

/** Times a roll's calls: its reads on the real tabs, and its writes on the scratch tab. */
function checkTime(book: Workbook, scratch: Sheet): Found {
  const start = book.now();
  book.forgetTabs();
  const reader = new Reader(book);
  for (const name of tablesOf(reader)) reader.grid(name);
  if (book.has("Log")) unlessRefused(() => reader.log());
  scratch.canEdit(cellAt(0, 0));
  scratch.formulas(cellAt(0, 0));
  scratch.merges(cellAt(0, 0));
  scratch.append(["entry"]);
  for (const step of ["head", "changes"]) {
    scratch.write(3, 0, [step]);
    scratch.values();
  }
  scratch.write(3, 0, ["done"]);
  book.flush();
  const taken = book.now() - start;
  const time = `The reads and writes of one roll took ${counted(Math.round(taken / 100) / 10, "second")}.`;
  return verdict(
    taken < SLOW_ROLL_MS,
    time,
    `${time} That is slow: move heavy formulas, and rows that no longer play, to another file.`,
  );
}

function checkWarning(scratch: Sheet): Found {
  scratch.protect("warning");
  scratch.write(2, 0, ["past the warning"]);
  const passes = scratch.values(cellAt(2, 0))[0]?.[0] === "past the warning";
  return verdict(passes, "Guildsheet can write past a warning like the Log's.", WARNING_BLOCKS);
}

const WARNING_BLOCKS = "A warning stops Guildsheet's writes. Remove the Log's in Data > Protect sheets and ranges.";

/** The same health check as the sidebar's list of faults. */
function checkCampaign(book: Workbook): Found {
  const reader = new Reader(book);
  if (reader.games.length === 0) return { ok: false, text: "No rules are set up yet. Choose Guildsheet > Set up." };
  const faults = [
    ...(logFault(reader) ? [logFault(reader)] : []),
    ...[attempt(() => reader.draft() && faultsIn(reader.view(), reader.games))].flat(),
  ];
  const more =
    faults.length > MAX_LISTED_FAULTS && `The sidebar's GM view lists ${faults.length - MAX_LISTED_FAULTS} more`;
  const summary = sentences(...faults.slice(0, MAX_LISTED_FAULTS).map((fault) => fault?.message), more);
  return verdict(
    faults.length === 0,
    "Guildsheet finds its tabs, columns and settings, and can read every cell.",
    summary,
  );
}

function checkRights(book: Workbook): Found {
  if (["unshared", "chosen"].includes(book.tab("Log")?.sheet.protection() ?? ""))
    return {
      ok: false,
      text: "Players cannot write to the Log, so their rolls wait for you. In Data > Protect sheets and ranges, set it to show a warning.",
    };
  return verdict(
    !othersAreGm(book),
    "Of the people that the file is shared with by name, only the GM can edit Settings.",
    "Other people can edit Settings, so they count as GM too.",
  );
}

/** Check installation: tests, in the real file, the behaviour of Sheets that the script depends on. */
export function installationVerdicts(book: Workbook): Verdict[] {
  const removeScratch = (): void => {
    const sheet = book.tab(SCRATCH)?.sheet;
    book.unregisterTab(SCRATCH);
    if (sheet) book.deleteSheet(sheet);
  };
  removeScratch();
  const scratch = ensurePlainTab(book, SCRATCH, { rows: 10, widths: Array(10).fill(100) });
  const checks: [name: string, check: () => Found, failure: string][] = [
    ["text", () => checkText(scratch), "Text could not be written."],
    ["append", () => checkAppend(scratch), "A row could not be added."],
    ["plain text", () => checkPlainText(scratch), "Plain text could not be written."],
    ["lock", () => checkLock(book), "The lock failed."],
    ["properties", () => checkProperties(book), "Properties could not be used."],
    ["formula", () => checkFormula(book, scratch), "A formula could not be read."],
    ["roll", () => checkTime(book, scratch), "A roll could not be timed."],
    ["warning", () => checkWarning(scratch), WARNING_BLOCKS],
    ["campaign", () => checkCampaign(book), "The campaign could not be read."],
    ["rights", () => checkRights(book), "The protections could not be read."],
  ];
  try {
    return checks.map(([name, check, failure], n) => {
      book.showProgress(`Check ${n + 1} of ${checks.length}…`);
      const start = book.now();
      // A check that throws has failed, and must not stop the others.
      try {
        return { name, ...check(), milliseconds: book.now() - start };
      } catch (error) {
        return { name, ok: false, text: `${failure} Sheets said: ${(error as Error).message}` };
      }
    });
  } finally {
    removeScratch();
  }
}

/** Leaves out the verdicts' text, which may quote the campaign. */
export function bugReport(book: Workbook, version: string, verdicts: readonly Verdict[]): string {
  const results = verdicts.map(
    ({ name, ok, milliseconds }) =>
      `${name} ${ok ? "ok" : "FAILED"}${milliseconds === undefined ? "" : ` ${milliseconds} ms`}`,
  );
  const games = gamesIn(book).map(({ name }) => name);
  return [`Guildsheet ${version}`, `format ${FORMAT}`, book.locale(), ...games, ...results].join("; ");
}
