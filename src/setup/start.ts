import { listed } from "../common/text.ts";
import type { Game } from "../engine/game/game.ts";
import { gameManifest } from "../games/index.ts";
import type { Sheet, Workbook } from "../store/workbook.ts";
import { growTo } from "../store/write-cells.ts";
import { cellText } from "../tables/cell.ts";
import { START } from "../tables/layout.ts";
import { ensurePlainTab } from "./sheets.ts";

const ROWS = 40;

const FOR_PLAYERS = [
  "What to tell your players",
  "Everyone who can open this file can read all of it. To keep secrets, share it with nobody, and choose Guildsheet > Set up > Give players their own pages.",
  "With no secrets, share it with each player by name, as editors. People who edit by link may count as GM, unseen.",
  "They must be signed in to Google, or their ticks wait for someone who is. They install nothing and approve nothing.",
  "To roll: find your row, choose an Action and tick Roll. Result shows what happened. On a phone, this is the way to play.",
  "Every roll is in the Log, and Ctrl+Z does not take one back. The GM can, with Undo last roll in the Guildsheet menu.",
];

/** Nothing else would tell a GM of the columns that are out of sight. */
function closedGroupsOf(game: Game): string[] {
  return game.setup.layouts(gameManifest(game)).flatMap(({ name, columns, firstScreen }) => {
    const headers = (firstScreen?.seldomUsed ?? []).filter((each) => columns.some(({ header }) => header === each));
    if (headers.length === 0) return [];
    return `In a new ${name} tab, ${listed(headers)} are in a closed group of columns at the far right. Click the + above the column letters to open it.`;
  });
}

function guideTo(game: Game): string[] {
  const { guide, source } = game.setup;
  return [`Your first roll: the ${game.name} rules`, ...guide, ...closedGroupsOf(game), source].filter(Boolean);
}

function writeSection(sheet: Sheet, row: number, [heading = "", ...lines]: readonly string[], colour: string): void {
  growTo(sheet, row + lines.length + 1);
  sheet.style({ row, column: 1, rows: 1, columns: 1 }, { size: 13, bold: true, colour });
  sheet.style({ row: row + 1, column: 1, rows: lines.length, columns: 1 }, { size: 11, wrap: true });
  for (const [n, line] of [heading, ...lines].entries()) sheet.write(row + n, 1, [line]);
}

/** Appends the sections that the Start tab lacks for a game. Existing text is kept. */
export function ensureStart(
  book: Workbook,
  game: Game,
  tour: readonly string[] | undefined,
  isResuming: boolean,
  beforeFilling: (sheet: Sheet) => void,
): void {
  // The GM deleted Start: do not bring it back.
  if (!book.has(START) && book.has("Settings")) return;
  const sheet = ensurePlainTab(book, START, { rows: ROWS, widths: [24, 800, 24], position: 0 });
  beforeFilling(sheet);
  const texts = sheet.values().map((cells) => cells.map(cellText).join(""));
  if (!texts.some(Boolean)) {
    sheet.style({ row: 1, column: 1, rows: 1, columns: 1 }, { size: 20, bold: true });
    sheet.write(1, 1, ["Guildsheet"]);
    texts.splice(0, texts.length, "", "Guildsheet");
  }
  for (const section of [...(tour ? [tour] : []), guideTo(game), FOR_PLAYERS]) {
    const at = texts.indexOf(String(section[0]));
    const isTruncated = isResuming && at >= 0 && texts.length < at + section.length;
    if (at >= 0 && !isTruncated) continue;
    const row = isTruncated ? at : texts.length + 1;
    writeSection(sheet, row, section, game.setup.layouts(gameManifest(game))[0]?.colour ?? "#202124");
    texts.length = row;
    texts.push(...section);
  }
}

/** Deletes a retired game's guide and tour from Start. Lines that the GM has added are kept. */
export function removeGuide(book: Workbook, game: Game): void {
  const sheet = book.tab(START)?.sheet;
  if (!sheet) return;
  // A line with anything beside it, such as a note of the GM's, then matches none of ours.
  const lines = sheet.values().map(([left = "", line = "", ...right]) => [left, ...right, line].map(cellText).join(""));
  for (const section of [guideTo(game), game.setup.example?.().tour ?? []]) {
    const top = lines.indexOf(String(section[0]));
    if (top < 0) continue;
    // An earlier version may have worded the rest of a line differently.
    const isOurs = (line: string): boolean => section.some((each) => line.startsWith(each.slice(0, 15)));
    const gap = [...lines, ""].indexOf("", top);
    const ours = lines.slice(top, gap).flatMap((line, n) => (isOurs(line) ? [top + n] : []));
    const rows = ours.length === gap - top && gap < lines.length ? [...ours, gap] : ours;
    // From the bottom, so that the heading is there for a retry to find.
    for (const row of rows.reverse()) {
      sheet.deleteRows(row, 1);
      lines.splice(row, 1);
    }
  }
}
