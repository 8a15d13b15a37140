import { unique } from "../common/lists.ts";
import { attempt, Refusal, refuse } from "../common/refusal.ts";
import { counted, sentences } from "../common/text.ts";
import { type KnownRoster, knowledgeOf } from "../knowledge/knowledge.ts";
import { reconcileHandEdits } from "../reconcile/hand-edits.ts";
import { ensurePlainTab } from "../setup/sheets.ts";
import type { Transaction } from "../store/transaction.ts";
import { growTo } from "../store/write-cells.ts";
import type { Cell } from "../tables/cell.ts";
import { PLAYERS_VIEW } from "../tables/layout.ts";

const COLUMNS = 13;

/** A roster's title, its headers and then its rows, or nothing if it has none to list. */
function blockOf({ name, turn, rows: known }: KnownRoster): Cell[][][] {
  const rows = known.flatMap((row) => (row.facts ? [new Map([...Object.entries(row.facts), ["Name", row.name]])] : []));
  const headers = unique(["Name", ...rows.flatMap((row) => [...row.keys()])]);
  const lines = rows.map((row) => headers.map((header) => row.get(header) ?? ""));
  return rows.length > 0 ? [[[`${name}, ${turn.toLowerCase()}`], headers, ...lines]] : [];
}

/** Clears and rewrites the tab as plain values, so that publishing it reveals only what is listed. */
export function writePlayersView(transaction: Transaction): string {
  transaction.requireGm("update the players' view");
  const { book } = transaction;
  for (const game of transaction.reader.games) reconcileHandEdits(transaction, game);
  const { draft, reader } = transaction;
  const knowledge = attempt(() => knowledgeOf(draft, reader.log().all(), { isWanted: () => false }));
  if (knowledge instanceof Refusal) refuse(`${knowledge.message} ${PLAYERS_VIEW} has not been changed.`);
  const { known, heldBack } = knowledge;
  const blocks = known.rosters.flatMap(blockOf);
  const width = Math.max(COLUMNS, ...blocks.map((block) => block[1]?.length ?? 0));
  const sheet = ensurePlainTab(book, PLAYERS_VIEW, {
    rows: 50,
    widths: [220, 150, ...Array(COLUMNS - 3).fill(90), 180],
  });
  sheet.clear();
  growTo(sheet, blocks.flat().length + blocks.length + 1);
  const columns = sheet.maxColumns();
  if (columns < width) sheet.insertColumns(columns - 1, width - columns);
  const plain = { size: 10, bold: false, colour: "#202124", background: "#ffffff", align: "left" as const, wrap: true };
  sheet.style({ row: 0, column: 0, rows: sheet.maxRows(), columns: width }, plain);

  let row = 0;
  for (const block of blocks) {
    sheet.style({ row, column: 0, rows: 1, columns: 1 }, { size: 14, bold: true, wrap: false });
    sheet.style(
      { row: row + 1, column: 0, rows: 1, columns: block[1]?.length ?? 1 },
      { bold: true, background: "#e6f4ea" },
    );
    for (const cells of block) sheet.write(row++, 0, cells);
    row += 1;
  }
  const count = blocks.flat().length - 2 * blocks.length;
  if (count === 0) sheet.write(0, 0, ["Nothing has been made public yet."]);
  return sentences(
    `${sheet.name()} lists ${counted(count, "row")}: those whose Visibility is Public or Name only`,
    ...heldBack.faults,
    ...heldBack.rows.slice(0, 2).map((row) => `Held back: ${row}`),
    heldBack.rows.length > 2 && "The sidebar's recap lists more",
  );
}
