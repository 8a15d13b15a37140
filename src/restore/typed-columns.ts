import type { Manifest } from "../tables/manifest.ts";
import type { Table } from "../tables/table.ts";

/** The optional columns of Actions that the GM of an editable game can add just by typing the header. */
export const TYPED_BY_GM = ["Dice", "Against"];

/** Those that a tab has and the manifest lacks. Once it lists them, deleting one is a loss like any other. */
export function typedColumns(manifest: Manifest, table: Table): string[] {
  if (!manifest.ownRules || table.name !== "Actions") return [];
  return TYPED_BY_GM.filter((header) => !table.owns(header) && table.headed(header) !== undefined);
}
