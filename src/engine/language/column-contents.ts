// A GM's own column may hold numbers or words, and only its cells say which.

import { remember } from "../../common/lists.ts";
import { oncePer, unlessRefused } from "../../common/refusal.ts";
import { numberIn } from "../../tables/field.ts";
import type { GameNames } from "./game-names.ts";

export const DICE_IN_CELL = /(^|[^\p{L}])d[\d%f(]/iu;

/** Neither blank, a number nor dice. */
export function isWords(text: string): boolean {
  return text !== "" && numberIn(text) === undefined && !DICE_IN_CELL.test(text);
}

type Contents = "numbers" | "words" | undefined;

function countContents(names: GameNames, column: string): Contents {
  const { roster } = names;
  // A rule that names no template goes on working while that tab is missing.
  const templates = unlessRefused(() => names.templates);
  if (roster.owns(column)) return roster.isNumberColumn(column) ? "numbers" : "words";
  if (names.isScore(column)) return "numbers";
  const inTemplates = templates?.headed(roster.header(column));
  const texts = [
    ...roster.rows.map((row) => row.text(column)),
    ...(templates && inTemplates ? templates.rows.map((row) => row.text(inTemplates)) : []),
  ].filter(Boolean);
  if (texts.length === 0) return undefined;
  return 2 * texts.filter(isWords).length >= texts.length ? "words" : "numbers";
}

const counted = oncePer((_: GameNames) => new Map<string, Contents>());

/** What most of a column's cells hold. Nothing while they are all blank. */
export function contentsOf(names: GameNames, column: string): Contents {
  return remember(counted(names), column, () => countContents(names, column));
}
