import * as v from "valibot";
import { once } from "../../common/lists.ts";
import { cellSchema } from "../../log/schema.ts";
import { CONVERSIONS } from "./types.ts";

/** What the Use this tab dialog sends when the GM confirms. */
export const adoptionSchema = once(() => {
  const Text = v.pipe(v.string(), v.maxLength(2_000));
  const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
  return v.object({
    type: v.literal("adopt"),
    sheet: Count,
    header: v.array(cellSchema()),
    isTurned: v.boolean(),
    headerRow: Count,
    game: Text,
    matches: v.record(Text, Count),
    conversions: v.array(v.picklist(CONVERSIONS)),
    scores: v.array(Count),
    skip: v.array(Text),
  });
});
