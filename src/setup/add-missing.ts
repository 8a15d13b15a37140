import type { Game } from "../engine/game/game.ts";
import { layoutsOfFile } from "../games/index.ts";
import { LOG } from "../log/layout.ts";
import { Reader } from "../store/reader.ts";
import type { Sheet, Workbook } from "../store/workbook.ts";
import { SetUpReader } from "./draft.ts";
import { readFileState } from "./file-state.ts";
import { type Addition, isGainedTab, missingFrom, targetFor, type Wanted } from "./missing.ts";
import { putBackColumns, putBackHeaderRows } from "./put-back.ts";
import type { Report } from "./report.ts";
import { AdditionWriter } from "./write-additions.ts";

/** What a file lacks for a game, and the reader that found it. `earlier` has read the file as it is. */
export function findMissing(earlier: Reader, game: Game, wanted: Wanted): [SetUpReader, Addition[]] {
  const { book } = earlier;
  const { manifest, layouts } = targetFor(book.manifest(), game, wanted);
  const reader = new SetUpReader(book, manifest);
  for (const [name, grid] of earlier.grids) reader.grids.set(name, grid);
  const file = readFileState(
    reader,
    layouts.filter(({ name }) => !wanted.onlyNew || book.has(name) || isGainedTab(book.manifest(), game, name)),
  );
  return [reader, missingFrom(file, game, wanted)];
}

/** Adds whatever a file lacks for a game, and changes nothing that is there. Safe to retry. Call it under the lock. */
export function addMissing(
  book: Workbook,
  game: Game,
  wanted: Wanted = {},
  beforeFilling: (sheet: Sheet) => void = () => {},
): Report[] {
  const before = new Reader(book);
  const repairs = [
    ...(wanted.onlyNew ? [] : putBackHeaderRows(before)),
    ...[...layoutsOfFile(book), ...(wanted.onlyNew ? [] : [LOG])].flatMap(({ name }) => putBackColumns(before, name)),
  ];
  const [reader, additions] = findMissing(before, game, wanted);
  return [...repairs, ...new AdditionWriter(reader, game, additions).write(wanted.features, beforeFilling)];
}
