import * as v from "valibot";
import { checksum, fingerprint } from "../common/hash.ts";
import { type Cell, cellText } from "../tables/cell.ts";
import { FORMAT } from "../tables/settings.ts";
import type { Entry } from "./entry.ts";
import { entrySchema } from "./entry.ts";
import { entryFromFormat1, hasFormat1Seal } from "./format-1.ts";
import { parseJson, validated } from "./schema.ts";
import { changeLines, diceText, storyText } from "./wording.ts";

/** Time is left out: Sheets rounds it, and shifts it when the file's time zone changes. */
const SEALED_COLUMNS = ["#", "Turn", "Who", "Action", "Dice", "Outcome", "Changes", "Story"];
const SEAL = /,"seal":"([\w ]*)"\}$/;

/** One hash for the record and one per cell, so that the rest can still be checked after a column is deleted. */
function sealOf(record: string, cell: (column: string) => Cell | undefined): (string | undefined)[] {
  const texts = SEALED_COLUMNS.map(cell).map((value) => (value === undefined ? value : checksum(cellText(value))));
  return [fingerprint(record), ...texts];
}

/** An entry's Log cells, by column. The record includes a seal (hashes of the row), so the audit can detect edits. */
export function logCells({ number, ...rest }: Entry): Record<string, Cell> {
  const entry = { number, format: FORMAT, ...rest };
  const cells: Record<string, Cell> = {
    "#": number,
    Time: { date: entry.time },
    Turn: entry.turn,
    Who: entry.who[0]?.name ?? "",
    Action: entry.action,
    Dice: diceText(entry),
    Outcome: entry.outcome,
    Changes: changeLines(entry).join("; "),
    Story: storyText(entry),
  };
  const record = JSON.stringify(entry).slice(0, -1);
  return { ...cells, Record: `${record},"seal":"${sealOf(record, (column) => cells[column]).join(" ")}"}` };
}

export function isRecord(cell: Cell | undefined): cell is string {
  return typeof cell === "string" && cell.startsWith('{"number":');
}

/** Reads the number and format from the start of a record, which is faster than parsing all of it. */
export function recordHeading(record: string): { number: number; format: number } {
  const [, number, format = 1] = /^\{"number":(\d+),(?:"format":(\d+))?/.exec(record) ?? [];
  return { number: Number(number), format: Number(format) };
}

export function readRecord(record: Cell | undefined): Entry | undefined {
  if (!isRecord(record)) return undefined;
  const stored = parseJson(v.unknown(), record);
  return validated(entrySchema(), recordHeading(record).format === 1 ? entryFromFormat1(stored) : stored);
}

/** Whether a Log row still matches its seal. `cell` returns undefined for a deleted column. */
export function isIntact(record: string, cell: (column: string) => Cell | undefined): boolean {
  const [body, seal = ""] = [record.replace(SEAL, ""), SEAL.exec(record)?.[1]];
  if (recordHeading(record).format === 1) return hasFormat1Seal(body, SEALED_COLUMNS.map(cell), seal);
  const parts = seal.split(" ");
  return sealOf(body, cell).every((part, n) => part === undefined || part === parts[n]);
}
