import type { Relation } from "./amount.ts";

export const RELATION_WORDS: [string[], Relation][] = [
  [["at", "least"], ">="],
  [["at", "most"], "<="],
  [["above"], ">"],
  [["below"], "<"],
  [["more", "than"], ">"],
  [["less", "than"], "<"],
];

export function relationWords(relation: Relation): string {
  return RELATION_WORDS.find(([, each]) => each === relation)?.[0].join(" ") ?? (relation === "=" ? "exactly" : "not");
}
