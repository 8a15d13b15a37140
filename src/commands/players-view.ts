import { unique } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import { counted } from "../common/text.ts";
import { rostersOf } from "../engine/game/game.ts";
import { turnNumber } from "../engine/model/turn-number.ts";
import { reconcileHandEdits } from "../reconcile/hand-edits.ts";
import { ensurePlainTab } from "../setup/sheets.ts";
import type { Transaction } from "../store/transaction.ts";
import { growTo } from "../store/write-cells.ts";
import type { Cell } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { qualifiedLast } from "../tables/identity.ts";
import { PLAYERS_VIEW } from "../tables/layout.ts";
import type { Row } from "../tables/table.ts";
import { checkVisibilityIsReliable, effectiveVisibility } from "./secrets.ts";

const COLUMNS = 13;

function shownOf(draft: Draft, row: Row): "numbers" | "name" | undefined {
  const visibility = unlessRefused(() => row.field(row.table.layout.key).text()) && effectiveVisibility(draft, row);
  return visibility === "Public" ? "numbers" : visibility === "Name only" ? "name" : undefined;
}

/** A block for each roster that has a row to list: its title, its headers, then its rows. */
function blocksOf({ reader, draft }: Transaction): Cell[][][] {
  const shown = (row: Row): ReturnType<typeof shownOf> => shownOf(draft, row);
  return reader.games.flatMap((game) =>
    qualifiedLast(draft, rostersOf(draft, game)).flatMap(({ name, rows: all }) => {
      const rows = all.filter(shown).map(
        (row): Record<string, Cell> => ({
          Name: row.name,
          ...(shown(row) === "numbers" ? game.view.publicFacts(draft, row, shown) : {}),
        }),
      );
      const headers = unique(rows.flatMap(Object.keys));
      const title = `${name}, ${game.turnName(draft).toLowerCase()} ${turnNumber(draft, game)}`;
      return rows.length > 0
        ? [[[title], headers, ...rows.map((row) => headers.map((header) => row[header] ?? ""))]]
        : [];
    }),
  );
}

/** Clears and rewrites the tab as plain values, so that publishing it reveals only what is listed. */
export function writePlayersView(transaction: Transaction): string {
  transaction.requireGm("update the players' view");
  const { book } = transaction;
  for (const game of transaction.reader.games) reconcileHandEdits(transaction, game);
  checkVisibilityIsReliable(transaction.draft);
  const blocks = blocksOf(transaction);
  const width = Math.max(COLUMNS, ...blocks.map((block) => block[1]?.length ?? 0));
  const sheet = ensurePlainTab(book, PLAYERS_VIEW, {
    rows: 50,
    widths: [220, 150, ...Array(COLUMNS - 3).fill(90), 180],
  });
  sheet.clear();
  growTo(sheet, blocks.flat().length + blocks.length + 1);
  const columns = sheet.maxColumns();
  if (columns < width) sheet.insertColumns(columns - 1, width - columns);
  const plain = { size: 10, bold: false, colour: "#202124", background: "#ffffff", align: "left" as const };
  sheet.style({ row: 0, column: 0, rows: sheet.maxRows(), columns: width }, plain);

  let row = 0;
  for (const block of blocks) {
    sheet.style({ row, column: 0, rows: 1, columns: 1 }, { size: 14, bold: true });
    sheet.style(
      { row: row + 1, column: 0, rows: 1, columns: block[1]?.length ?? 1 },
      { bold: true, background: "#e6f4ea" },
    );
    for (const cells of block) sheet.write(row++, 0, cells);
    row += 1;
  }
  const count = blocks.flat().length - 2 * blocks.length;
  if (count === 0) sheet.write(0, 0, ["Nothing has been made public yet."]);
  return `${sheet.name()} lists ${counted(count, "row")}: those whose Visibility is Public or Name only.`;
}
