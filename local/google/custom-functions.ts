import type { Content, Facts } from "../book/book.ts";
import { literal } from "../book/values.ts";
import type { FunctionHelp } from "../protocol.ts";
import type { Outcome } from "./execute.ts";

export type Result = { rows: Content[][] } | { error: string };

/** The script's @customfunction declarations, with the parts of their JSDoc that Sheets shows. */
export function customFunctions(source: string): FunctionHelp[] {
  const declarations = source.matchAll(/^\/\*\*((?:(?!\*\/)[\s\S])*)\*\/\s*^function (\w+)/gm);
  return [...declarations].flatMap(([, comment = "", name = ""]) => {
    if (!comment.includes("@customfunction")) return [];
    const [description = "", ...tags] = comment
      .replace(/(?:\s*\n[ \t]*\*?)+\s*/g, " ")
      .split(/\s@(?=\w)/)
      .map((part) => part.trim());
    const parameters = tags.flatMap((tag) => {
      const match = /^param\s+(?:\{.*?\}\s+)?\[?(\w+)\S*\s*(?:- )?(.*)$/.exec(tag);
      return match ? [{ name: match[1] ?? "", description: match[2] ?? "" }] : [];
    });
    return [{ name, description, parameters }];
  });
}

/** The cells that a custom function fills. A flat array runs down a column. */
export function resultOf({ value, error }: Pick<Outcome, "value" | "error">, facts: Facts): Result {
  if (error !== undefined) return { error };
  const rows: unknown[][] = (Array.isArray(value) ? value : [value]).map((row) => (Array.isArray(row) ? row : [row]));
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (width === 0) return { error: "Reference does not exist." };
  return { rows: rows.map((row) => Array.from({ length: width }, (_, column) => literal(row[column], facts))) };
}
