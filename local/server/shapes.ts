import * as v from "valibot";

const whole = (least: number) => v.pipe(v.number(), v.integer(), v.minValue(least));
const keyedByIndex = <T extends v.GenericSchema>(item: T) =>
  v.pipe(
    v.custom((input) => !Array.isArray(input) || input.length === 0),
    v.record(v.pipe(v.string(), v.digits()), v.nullish(item)),
  );

function succeeds(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}

export const Count = whole(1);
export const SheetName = v.pipe(v.string(), v.nonEmpty(), v.maxLength(100));
export const Range = v.looseObject({
  startRow: whole(0),
  endRow: whole(0),
  startColumn: whole(0),
  endColumn: whole(0),
});
export const Freeze = v.looseObject({ xSplit: whole(0), ySplit: whole(0) });
export const Rule = v.looseObject({ ranges: v.array(v.looseObject({})) });

export const Cells = keyedByIndex(
  keyedByIndex(
    v.object({
      v: v.nullish(v.union([v.string(), v.number(), v.boolean()])),
      f: v.nullish(v.string()),
      p: v.nullish(v.object({ body: v.nullish(v.object({ dataStream: v.string() })) })),
      custom: v.nullish(v.object({ note: v.nullish(v.string()), error: v.nullish(v.string()) })),
    }),
  ),
);

export const Sheet = v.looseObject({
  id: v.string(),
  name: SheetName,
  rowCount: Count,
  columnCount: Count,
  cellData: Cells,
  mergeData: v.optional(v.array(Range)),
  freeze: v.optional(Freeze),
  rowData: v.optional(keyedByIndex(v.object({}))),
  columnData: v.optional(keyedByIndex(v.object({}))),
});

/** Univer's plugins save JSON inside a string, and drop what they cannot read without a word. */
const Resource = v.pipe(
  v.object({ name: v.string(), data: v.string() }),
  v.check(({ name, data }) => {
    const holdsRules = /DATA_VALIDATION|CONDITIONAL_FORMATTING/.test(name);
    const shape = holdsRules ? v.record(v.string(), v.array(Rule)) : v.unknown();
    return data === "" || succeeds(() => v.assert(shape, JSON.parse(data)));
  }),
);

export const Workbook = v.pipe(
  v.looseObject({
    sheetOrder: v.pipe(v.array(v.string()), v.nonEmpty()),
    sheets: v.record(v.string(), Sheet),
    styles: v.record(v.string(), v.nullish(v.object({}))),
    resources: v.optional(v.array(Resource)),
  }),
  v.check(({ sheetOrder, sheets }) => {
    const names = new Set(sheetOrder.map((id) => sheets[id]?.name.toLowerCase()));
    const listed = sheetOrder.every((id) => sheets[id]?.id === id);
    return listed && names.size === sheetOrder.length && names.size === Object.keys(sheets).length;
  }),
);

const Area = v.object({ sheet: whole(0), row: Count, column: Count, rows: Count, columns: Count });

export const Facts = v.object({
  owner: v.string(),
  editors: v.array(v.string()),
  domain: v.boolean(),
  locale: v.pipe(
    v.string(),
    v.check((locale) => succeeds(() => new Intl.Locale(locale.replace("_", "-")))),
  ),
  timeZone: v.pipe(
    v.string(),
    v.check((timeZone) => succeeds(() => new Intl.DateTimeFormat("en", { timeZone }))),
  ),
  names: v.array(v.object({ name: v.string(), area: v.nullable(Area) })),
  protections: v.array(
    v.object({
      sheet: whole(0),
      area: v.optional(Area),
      description: v.string(),
      warningOnly: v.boolean(),
      editors: v.optional(v.array(v.string())),
      domainEdit: v.optional(v.boolean()),
    }),
  ),
  userProperties: v.optional(v.array(v.object({ user: v.string(), key: v.string(), value: v.string() }))),
  scriptProperties: v.optional(v.record(v.string(), v.string())),
});
