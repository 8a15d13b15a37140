// Which columns the rules name. A rule that names a missing column may not parse, so this searches their text.

import { once, unique } from "../common/lists.ts";
import { nameKey } from "../common/text.ts";
import { STORY } from "../dice/tokens.ts";
import { looksLikeTest } from "../engine/language/tests.ts";
import { cellKindOf } from "../engine/names/cell-kinds.ts";
import { headerKey, isSameHeader } from "../tables/headers.ts";
import type { Table } from "../tables/table.ts";

/** Each of their rows has a column under its name. */
const TABLES_OF_COLUMNS = ["Scores", "Outcomes"];

/** In a story, only what is in braces can be a column. */
function withoutStories(text: string): string {
  return text.replace(STORY, (story) => story.match(/\{[^}]*\}/g)?.join(" ") ?? " ");
}

/** Matches a header whatever its spacing and punctuation, as headerKey does. */
function patternFor(header: string): RegExp {
  const letters = [...headerKey(header)].map((letter) => letter.replace(/[\\^$+?()[\]{}|/]/, "\\$&"));
  return new RegExp(`(?<![\\p{L}\\p{M}])${letters.join("[\\s_.:*-]*")}(?![\\p{L}\\p{M}])`, "gu");
}

/** The text of the rules, and the keys of the cells that name a column only as a whole. */
function rulesIn(tables: readonly Table[]): { text: string; names: Set<string> } {
  const rows = tables.flatMap(({ allRows }) => allRows);
  const heading = rows.filter(({ table }) => TABLES_OF_COLUMNS.includes(table.name));
  const names = new Set(heading.map(({ name }) => headerKey(name)));
  const outcomes = heading.filter(({ table }) => table.name === "Outcomes").map(({ name }) => headerKey(name));
  const texts: string[] = [];
  for (const row of rows) {
    for (const column of row.table.columns()) {
      const kind = cellKindOf(row, column, (header) => outcomes.includes(headerKey(header)));
      if (kind === "detail") names.add(headerKey(row.text(column)));
      else if (kind && kind !== "triggered" && kind !== "acted" && (kind !== "who" || looksLikeTest(row.text(column))))
        texts.push(row.text(column));
    }
  }
  return { text: nameKey(unique(texts).map(withoutStories).join(" | ")), names };
}

/** Returns a test of whether a rule in these tables names a header, which its own table need not have any more. */
export function namedByRules(tables: readonly Table[]): (table: Table, header: string) => boolean {
  const rules = once(() => rulesIn(tables));
  return (table, header) => {
    if (!headerKey(header)) return false;
    const pattern = patternFor(header);
    // "Max HP" does not name HP.
    const longer = table
      .columns()
      .map((column) => table.header(column))
      .filter((other) => !isSameHeader(other, header) && nameKey(other).search(pattern) >= 0);
    const text = longer.reduce((rest, other) => rest.replace(patternFor(other), " | "), rules().text);
    return rules().names.has(headerKey(header)) || text.search(pattern) >= 0;
  };
}
