import { nearest, suggestion } from "../../common/nearest.ts";
import { quote } from "../../common/text.ts";
import type { Field } from "../../tables/field.ts";
import type { NameKind } from "../../tables/names.ts";
import { resolveName } from "../../tables/names.ts";
import type { Table } from "../../tables/table.ts";

/** The names of a roster's number columns. Our own name for a column that the GM has reheaded counts as a former one. */
export function scoreNames(roster: Table): NameKind<string> {
  const meant = (text: string): string[] =>
    [roster.column(text), roster.headed(text)]
      .filter((column): column is string => column !== undefined && roster.isNumberColumn(column))
      .slice(0, 1);
  return {
    present: (text) => meant(text).filter((column) => column === roster.headed(text)),
    former: (text) => meant(text).filter((column) => roster.indexOf(column) !== undefined),
    wasDeleted: (text) => meant(text).length > 0,
  };
}

/** A deleted column of ours still counts, so that reading it is refused with how to bring it back. */
export function numberColumnNamed(roster: Table, text: string): string | undefined {
  const { status, thing } = resolveName(scoreNames(roster), text);
  return status === "gone" ? roster.column(text) : thing;
}

/** Such as `Heat` or `Safe houses`, but not a piece of a sentence. */
function looksLikeHeader(name: string): boolean {
  const words = name.split(" ");
  return (
    words.length <= 3 &&
    !words.some((word) =>
      /^(a|an|the|per|once|if|when|has|have|by|for|with|each|every|any|no|only|it|they|gains?|loses?)$/i.test(word),
    )
  );
}

/** Refuses a name that is not a number column, suggesting the nearest that is. */
export function refuseColumn(roster: Table, name: string, field: Field, values: readonly string[] = []): never {
  const [, rest] = /^target(?:['’]s)?(?: (.*))?$/i.exec(name) ?? [];
  const headers = roster.numberColumns().map((column) => roster.header(column));
  const examples = `name a column, as in ${headers[0] ?? "Gold"} at least 2 or ${headers[0] ?? "Gold"} +1`;
  const otherwise = looksLikeHeader(name) ? "add a column with that header, or name another" : examples;
  let advice = suggestion(name, [...headers, ...values], otherwise);
  if (/^target\b/i.test(name) && !roster.owns("Target")) advice = "for targets, choose Set up > Add rivals and clocks.";
  else if (rest) advice = `write it as in Target's ${nearest(rest, headers) ?? headers[0] ?? rest}.`;
  return field.refuse(`names ${quote(name)}, which is no number column of the organizations: ${advice}`);
}
