import { groupBy, unique } from "../../common/lists.ts";
import { counted, nameKey } from "../../common/text.ts";
import { canShow, matchesIn, type Pool, poolRange, poolText, poolTotal } from "../../dice/pool.ts";
import { type Field, numberIn } from "../../tables/field.ts";
import type { Use } from "../language/vocabulary.ts";
import type { CheckResult } from "./check-dice.ts";
import { VALUE_SLOT } from "./slots.ts";

export interface TypedDie {
  /** As typed: every face, or the Natural alone. */
  faces: number[];
  natural: number;
  matches: number;
}

/** A d10 shows 0 for its 10, and percentile dice show 00 for 100. */
function readsZeroAsTop({ sides, style }: Pool): boolean {
  return !style && (sides === 10 || sides === 100);
}

function readFaces(field: Field, pool: Pool, texts: readonly string[]): TypedDie {
  const faces = texts.map((text) =>
    numberIn(text) === 0 && readsZeroAsTop(pool) ? pool.sides : Number(numberIn(text)),
  );
  if (!faces.every(Number.isInteger) || !canShow(pool, faces)) {
    const more = pool.explodes ? ", and one more for each top face" : "";
    field.reject(
      `which ${poolText(pool)} cannot show: type its ${counted(pool.count, "face")}${more}, or what they come to.`,
    );
  }
  return { faces, natural: poolTotal(pool, faces), matches: matchesIn(faces) };
}

/** Reads dice that were rolled at the table: what they came to, or each face, as in `6 6 2`. */
export function readDie(
  field: Field,
  pool: Pool | undefined,
  uses: ReadonlySet<Use>,
  results: () => CheckResult[] | undefined,
): TypedDie | undefined {
  if (field.blank) return undefined;
  if (!pool || pool.count === 0) return field.reject("but this check throws no dice: clear it.");
  const texts = typeof field.raw === "string" ? nameKey(field.text()).split(/(?<=\d)[\s,;]+|(?<=\d)\s*\+\s*/) : [];
  if (texts.length > 1) return readFaces(field, pool, texts);

  const isTop = numberIn(field.raw) === 0 && pool.count === 1 && !pool.hits && readsZeroAsTop(pool);
  const natural = isTop ? pool.sides : Number(field.whole(...poolRange(pool)));
  const hasGaps = pool.style === "digits" || pool.explodes || pool.hits || pool.reroll;
  const possible =
    hasGaps || uses.has("Matches")
      ? results()?.filter(({ values }) => values[VALUE_SLOT.Natural] === natural)
      : undefined;
  if (possible?.length === 0) field.reject(`which ${poolText(pool)} cannot give: type what the dice came to.`);
  if (!uses.has("Matches")) return { faces: [natural], natural, matches: 1 };

  const matches = unique(possible?.map(({ values }) => Number(values[VALUE_SLOT.Matches])) ?? [0, 1]);
  const byTotals = groupBy(possible ?? [], ({ values }) => `${values[VALUE_SLOT.Total]} ${values[VALUE_SLOT.DC]}`);
  const changesOutcome = [...byTotals.values()].some((some) => unique(some.map(({ outcome }) => outcome)).length > 1);
  if (matches.length > 1 && (changesOutcome || !possible || uses.has("Matches in an effect")))
    field.reject("but matching dice count here: type every face, as in 6 6 2.");
  return { faces: [natural], natural, matches: Number(matches[0]) };
}
