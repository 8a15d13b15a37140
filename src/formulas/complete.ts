import { refuse } from "../common/refusal.ts";
import { draftOf } from "../games/index.ts";
import type { FileReader, Input } from "../store/formula-inputs.ts";
import { areCovering, columnsInPlay, FILE_READERS, indexesRead, joined, wholeColumn } from "../store/formula-inputs.ts";
import type { Reader } from "../store/reader.ts";
import { type Area, cellAt, columnLetters, covers } from "../tables/address.ts";
import { absoluteText, asReference, callsIn, type Reference, referencesIn } from "../tables/formula-syntax.ts";
import type { CallingCell } from "./calling-cell.ts";

/** The cells that are read, and that some references leave out. */
function leftOut(inputs: readonly Input[], references: readonly Reference[]): Reference[] {
  const isInPlay = columnsInPlay(inputs);
  return inputs.flatMap((input) => {
    const { table } = input;
    const { tab, headerRow } = table;
    const missing = (areas: Area[], given: readonly Reference[]): Reference[] =>
      joined(
        tab,
        areas.filter((area) => !areCovering(given, { ...area, tab }) && isInPlay(table, area.column)),
      );
    const columns = missing(indexesRead(input).map(wholeColumn), references);
    const headers = indexesRead({ table, columns: "all" }).map((index) => cellAt(headerRow, index));
    return [...columns, ...missing(headers, [...references, ...columns])];
  });
}

/** Refuses unless the cell's formula passes the function all that it reads, since its answer would go stale. */
export function checkComplete(reader: Reader, name: string, { sheet, row, column, formula }: CallingCell): void {
  const { parameters, inputs: inputsOf } = FILE_READERS.get(name) as FileReader;
  const inputs = inputsOf(draftOf(reader));
  if (inputs.length === 0) return;
  const tab = sheet.name();
  const mark = reader.decimalMark();
  // The function cannot tell which of the cell's calls it is, so check them all.
  const calls = callsIn(formula, mark).filter((call) => call.name === name);
  const given = calls.map(({ args }) => args.flatMap((text) => asReference(text) ?? []));
  // With no call, it is inside a named function, or a function of the GM's own script.
  for (const [n, references] of (calls.length > 0 ? given : [referencesIn(formula)]).entries()) {
    const missing = leftOut(
      inputs,
      references.map((each) => ({ ...each, tab: each.tab ?? tab })),
    );
    if (missing.length === 0) continue;
    if (missing.some((area) => area.tab === tab && covers(area, row, column)))
      refuse(
        `${name} reads column ${columnLetters(column)} of ${tab}, so it cannot stand there: move it to a free column or another tab.`,
      );
    const blanks = Array<string>(Math.max(0, parameters - (calls[n]?.args.length ?? parameters))).fill('""');
    const added = [...blanks, ...missing.map(absoluteText)].join(mark === "," ? "; " : ", ");
    refuse(
      `${name} has not been given all the cells that it reads, so it could show an old answer. Guildsheet adds them in a moment, or when the file is next opened, unless they depend on this formula, the time or RAND. To do it yourself, add these arguments at the end: ${added}`,
    );
  }
}
