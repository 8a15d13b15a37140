import type { Game } from "../engine/game/game.ts";
import type { Sheet, Workbook } from "../store/workbook.ts";
import { SetUpReader } from "./draft.ts";
import { readFileState } from "./file-state.ts";
import { missingFrom, targetFor, type Wanted } from "./missing.ts";
import type { Report } from "./report.ts";
import { AdditionWriter } from "./write-additions.ts";

/** Adds whatever a file lacks for a game, and changes nothing that is there. Safe to retry. Call it under the lock. */
export function addMissing(
  book: Workbook,
  game: Game,
  wanted: Wanted = {},
  beforeFilling: (sheet: Sheet) => void = () => {},
): Report[] {
  const { manifest, layouts } = targetFor(book.manifest(), game, wanted);
  const reader = new SetUpReader(book, manifest);
  const file = readFileState(
    reader,
    layouts.filter(({ name }) => !wanted.onlyNew || book.has(name)),
  );
  return new AdditionWriter(reader, game, missingFrom(file, game, wanted)).write(wanted.features, beforeFilling);
}
