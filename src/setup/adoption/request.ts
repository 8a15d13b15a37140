import * as v from "valibot";
import { once } from "../../common/lists.ts";
import { cellSchema } from "../../log/schema.ts";

/** What the Use this tab dialog sends when the GM confirms. */
export const adoptionSchema = once(() => {
  const Text = v.pipe(v.string(), v.maxLength(2_000));
  const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
  return v.object({
    type: v.literal("adopt"),
    sheet: Count,
    table: Text,
    game: v.optional(Text),
    conversions: v.optional(v.array(Text)),
    scores: v.optional(v.array(Count)),
    headerRow: Count,
    header: v.array(cellSchema()),
    matches: v.record(Text, Count),
    skip: v.array(Text),
  });
});
