import type { Field } from "../../tables/field.ts";
import type { RowNames } from "../../tables/lookup.ts";
import type { Table } from "../../tables/table.ts";

/** What the parser needs to know of a campaign. */
export interface GameNames {
  roster: Table;
  /** Absent until Add rivals and clocks. */
  clocks: Table | undefined;
  templates: Table | undefined;
  turnName: string;
  /** The organizations and clocks. */
  rowNames(): RowNames;
  /** Whether a cell of rules is unedited, and so cannot mean a column that the GM added. */
  isBuiltIn(field: Field): boolean;
  /** Whether a column of the roster has a row in Scores. */
  isScore(column: string): boolean;
  /** Refuses the name of a column that the roster has lost, saying how to bring it back. */
  checkNotDeletedColumn(name: string): void;
}
