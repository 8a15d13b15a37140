import { checksum } from "../common/hash.ts";
import { unlessRefused } from "../common/refusal.ts";
import { layoutsOfFile } from "../games/index.ts";
import type { Entry } from "../log/entry.ts";
import { logFault } from "../store/log-fault.ts";
import type { Reader } from "../store/reader.ts";
import { tablesOf } from "../store/reader.ts";
import { isRealFormula } from "../tables/formula-text.ts";
import type { News, Reply, Request } from "./contract.ts";

/** How many entries the sidebar opens with. */
const PAGE_SIZE = 1_000;
/** Each earlier page rereads all that follows it in the Log, so these are larger. */
const EARLIER_PAGE_SIZE = 5_000;

function forSidebar(entries: readonly Entry[]): Entry[] {
  return entries.map((entry) => ({
    ...entry,
    housekeeping: [],
    origin: undefined,
    settings: undefined,
    filled: undefined,
    resultsBefore: undefined,
    resultsAfter: undefined,
  }));
}

export function entriesBefore(reader: Reader, before: number): Reply["earlier"] {
  const log = reader.log();
  const from = Math.max(1, before - EARLIER_PAGE_SIZE);
  const entries = log.recent(log.head.last + 1 - from).filter(({ number }) => number >= from && number < before);
  return { entries: forSidebar(entries), from };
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
  const after = (number: number): Entry[] => log?.recent(last - number).filter((entry) => entry.number > number) ?? [];
  // Renaming anything but a row, which has an ID, can change how all earlier entries read.
  const replacesEntries =
    seen === undefined ||
    seen > last ||
    last - seen > PAGE_SIZE ||
    after(seen).some(({ renamed }) => renamed && !renamed.id);
  const since = replacesEntries ? last - PAGE_SIZE : seen;
  return {
    tables: tablesOf(reader),
    manifest: reader.manifest(),
    grids: Object.fromEntries(grids),
    formulas: Object.fromEntries(formulas),
    merges: Object.fromEntries(reader.mergedAreas),
    pastNames: log && grids.length > 0 ? reader.pastNames() : undefined,
    entries: forSidebar(after(since)),
    last,
    replacesFrom: replacesEntries ? Math.max(1, since + 1) : undefined,
    unfinished: log !== undefined && (log.head.open.length > 0 || log.highestNumber() > last),
    logFault: fault?.message ?? (entriesWanted === 0 ? undefined : ""),
  };
}
