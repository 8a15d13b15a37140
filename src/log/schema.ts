import * as v from "valibot";
import { once } from "../common/lists.ts";
import { COUNTS_AS } from "../engine/model/outcomes.ts";
import type { Cell } from "../tables/cell.ts";
import { ENTRY_KINDS, type Entry } from "./entry.ts";

export function cellSchema(): v.GenericSchema<Cell> {
  return v.union([v.string(), v.number(), v.boolean(), v.object({ date: v.string() })]);
}

/** Made when first needed, since Google loads the whole script again for every edit. */
export const entrySchema = once((): v.GenericSchema<Entry> => {
  const [Text, Figure, Flag] = [v.optional(v.string()), v.optional(v.number()), v.optional(v.literal(true))];
  const Span = v.tuple([v.number(), v.number()]);
  const rowRef = { table: v.string(), id: v.string(), name: v.string() };
  const Rows = v.array(v.object(rowRef));
  const Columns = v.optional(v.array(v.string()));
  const Modifiers = v.array(v.object({ label: v.string(), value: v.number() }));
  const Changes = v.array(
    v.object({
      ...rowRef,
      column: v.string(),
      header: Text,
      before: cellSchema(),
      after: cellSchema(),
      by: Figure,
      formula: Text,
      restores: Text,
      at: Figure,
      copy: Flag,
      minor: Flag,
      untold: Flag,
    }),
  );
  const numbers = v.array(v.tuple([v.string(), v.union([v.number(), v.literal("")])]));

  return v.object({
    number: v.number(),
    kind: v.picklist(ENTRY_KINDS),
    time: v.string(),
    turn: v.string(),
    during: v.optional(v.object({ actors: v.string(), turn: v.number() })),
    batch: Span,
    who: Rows,
    target: v.optional(v.object(rowRef)),
    about: v.optional(Rows),
    mentions: v.optional(Rows),
    mentionsMore: Flag,
    readings: v.array(v.object({ ...rowRef, numbers, calculated: Columns, used: Columns })),
    settings: v.optional(v.array(v.tuple([v.string(), cellSchema()]))),
    action: v.string(),
    outcome: v.string(),
    countsAs: v.optional(v.picklist(COUNTS_AS)),
    story: v.string(),
    remarks: Text,
    why: Text,
    throws: v.array(v.object({ label: v.string(), faces: v.array(v.number()), typed: Flag })),
    typed: v.optional(Modifiers),
    check: v.optional(
      v.object({
        dice: v.number(),
        label: v.string(),
        modifiers: Modifiers,
        basis: v.optional(Modifiers),
        total: v.number(),
        against: Text,
        againstFrom: Text,
      }),
    ),
    terms: v.optional(v.object({ tier: Figure, dc: Figure, detail: v.string(), amount: Figure, score: Modifiers })),
    changes: Changes,
    housekeeping: Changes,
    follows: Figure,
    reverses: Figure,
    cause: Figure,
    voids: v.optional(Span),
    request: Text,
    origin: v.optional(
      v.object({ sheet: v.number(), row: v.number(), column: v.number(), formula: v.string(), order: v.string() }),
    ),
  });
});

export function parsed<T>(schema: v.GenericSchema<T>, value: unknown): T | undefined {
  const result = v.safeParse(schema, value);
  return result.success ? result.output : undefined;
}

export function parseJson<T>(schema: v.GenericSchema<T>, text: string): T | undefined {
  return parsed(schema, parsed(v.pipe(v.string(), v.parseJson()) as v.GenericSchema<unknown>, text));
}
