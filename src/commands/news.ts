import { checksum } from "../common/hash.ts";
import { unlessRefused } from "../common/refusal.ts";
import { layoutsOfFile } from "../games/index.ts";
import type { Entry } from "../log/entry.ts";
import { logFault } from "../store/log-fault.ts";
import type { Reader } from "../store/reader.ts";
import { tablesOf } from "../store/reader.ts";
import { isRealFormula } from "../tables/formula-text.ts";
import type { News, Request } from "./contract.ts";

/** How many entries the sidebar gets at a time. */
export const PAGE_SIZE = 1_000;

export function forSidebar(entries: readonly Entry[]): Entry[] {
  return entries.map((entry) => ({ ...entry, housekeeping: [], origin: undefined, settings: undefined }));
}

/** Loads a table's values, formulas and merges into the reader's cache. */
export function readInFull(reader: Reader, name: string): void {
  const layout = layoutsOfFile(reader).find((each) => each.name === name);
  reader.grid(name);
  if (layout?.roster) reader.formulas(name);
  if (!layout?.neverMerged) reader.merges(name);
}

/** Builds the sidebar's update from the tabs that the reader has cached, so that it adds no round trip to a roll. */
export function newsFor(
  reader: Reader,
  { seen, stamps }: Request,
  entriesWanted = seen === undefined ? PAGE_SIZE : 1,
): News {
  const grids = [...reader.grids].flatMap(([name, grid]) => {
    const stamp = grid && checksum(JSON.stringify(grid));
    return grid && stamp !== stamps?.[name] ? [[name, { ...grid, stamp }]] : [];
  });
  const formulas = [...reader.formulaGrids].map(([name, grid]) => {
    const cells = grid.flatMap((line, row) =>
      line.flatMap((formula, column) => (isRealFormula(formula) ? [[`${row} ${column}`, formula]] : [])),
    );
    return [name, Object.fromEntries(cells)];
  });
  const hasCampaign = reader.games.length > 0;
  const fault = hasCampaign ? logFault(reader, entriesWanted) : undefined;
  const log = hasCampaign ? unlessRefused(() => reader.log()) : undefined;
  const last = log?.head.last ?? 0;
  const replacesEntries = seen === undefined || seen > last || last - seen > PAGE_SIZE;
  const since = replacesEntries ? last - PAGE_SIZE : seen;
  return {
    tables: tablesOf(reader),
    manifest: reader.manifest(),
    grids: Object.fromEntries(grids),
    formulas: Object.fromEntries(formulas),
    merges: Object.fromEntries(reader.mergedAreas),
    entries: forSidebar(log?.recent(last - since).filter((entry) => entry.number > since) ?? []),
    last,
    replacesEntries,
    unfinished: log !== undefined && (log.head.open.length > 0 || log.highestNumber() > last),
    logFault: fault?.message ?? (entriesWanted === 0 ? undefined : ""),
  };
}
