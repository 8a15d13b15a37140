// Deletes each column, header row and tab of each game. A seeded sample runs by default; EVERY_DELETION=1 runs them all.

import { describe, expect, it } from "vitest";
import { seededDice } from "../../src/dice/dice.ts";
import type { Campaign } from "../support/campaign.ts";
import { deleteColumn } from "../support/games.ts";
import { oddsIn, PLAYED, setUpAgain } from "./played.ts";

const LOST = "(lost)";
const NOT_TABLES = ["Start", "Sheet1", "Notes"];
/** Nothing is played from a Result, and the records are stored nowhere else. */
const NOT_RESTORED = ["Result", "Record"];

function sampled<T>(items: T[], seed: string): T[] {
  if (process.env.EVERY_DELETION) return items;
  return [items[seededDice(seed)(items.length) - 1]];
}

describe.each(Object.entries(PLAYED))("%s", (label, [game, actors, make]) => {
  let cases = label.length;
  let made:
    | { start: Campaign; odds: Map<string, string>; roll: unknown; order: Record<string, unknown>; box: number }
    | undefined;

  /** What a tick in the first row gives, with the same dice each time. `box` is where the Roll column was. */
  function rolled(campaign: Campaign, { order, box }: Pick<typeof made, "order" | "box">) {
    const copy = campaign.clone();
    Object.assign(copy.sheet, { uuids: 1000 });
    if (![actors, "Log"].every((tab) => copy.sheet.tabNames.includes(tab))) return undefined;
    const [table, count] = [copy.table(actors), copy.log.tab.lastRow];
    const { headers } = table;
    const hasHeaders = headers.includes("Action") || headers.includes("Roll");
    if (hasHeaders)
      table.fill(2, Object.fromEntries(Object.entries(order).filter(([header]) => headers.includes(header))));
    if (!hasHeaders) table.tab.edit([1, box], true);
    else if (headers.includes("Roll")) table.type(2, "Roll", true);
    const record = copy.log.tab.values()[count]?.find((cell) => String(cell).endsWith("}"));
    if (!record) return undefined;
    const { action, outcome, check, changes } = JSON.parse(String(record));
    return { action, outcome, total: check?.total, changes: changes.map(({ column, after }) => [column, after]) };
  }

  function intact() {
    if (!made) {
      const start = make();
      const table = start.table(actors);
      const Action = start.entries.find(({ kind, target }) => kind === "roll" && !target).action;
      const tick = {
        order: { Action, Amount: Action === "Trap Building" ? 10 : "", DC: 8 },
        box: table.column("Roll"),
      };
      made = { start, odds: oddsIn(start), roll: rolled(start, tick), ...tick };
      expect([made.odds.size > 1, made.roll]).toEqual([true, expect.anything()]);
    }
    return made;
  }

  /** Google may list a named range whose cells were deleted, or hide it and keep its name taken. The cases take turns. */
  function fresh() {
    const campaign = intact().start.clone();
    if (cases++ % 2) campaign.sheet.book.setFacts({ readings: { deletedNames: "taken" } });
    return campaign;
  }

  const tabs = () => intact().start.sheet.tabNames.filter((name) => !NOT_TABLES.includes(name));
  const columns = (some: string[]) =>
    some.flatMap((tab) =>
      intact()
        .start.table(tab)
        .headers.filter(Boolean)
        .map((header) => [tab, header]),
    );
  const isRoster = (tab: string) => intact().start.table(tab).headers.includes("ID");

  /** Every roll is either refused, or just what it would have been. */
  function expectNoWrongNumber(campaign: Campaign, what: string) {
    const { odds, roll } = intact();
    const wrong = [...oddsIn(campaign)].filter(([key, chances]) => odds.has(key) && odds.get(key) !== chances);
    expect.soft(wrong, what).toEqual([]);
    expect.soft(rolled(campaign, intact()) ?? roll, what).toEqual(roll);
  }

  /** Each cell is as it was, or marked. The actors' rows are all in the Log, so only their Visibility may be marked. */
  function expectRestored(campaign: Campaign, tab: string, what: string, now = tab) {
    const [was, is] = [intact().start.table(tab), campaign.table(now)];
    const mayBeMarked = (header: string) => tab !== actors || header === "Visibility";
    const wrong = was.records.flatMap((row, n) =>
      Object.entries(row).flatMap(([header, value]) => {
        const found = is.records[n]?.[header] ?? "";
        const isRight = String(found || "") === String(value || "") || (found === LOST && mayBeMarked(header));
        // The Log has no orders that are still waiting.
        const isExempt = NOT_RESTORED.includes(header) || (isRoster(tab) && header === "Action");
        return isRight || isExempt ? [] : [{ header, value, found }];
      }),
    );
    expect.soft(wrong, what).toEqual([]);
    expectNoWrongNumber(campaign, `${what}, afterwards`);
  }

  it("a deleted column is refused, and set-up restores it in its place", () => {
    const [rosters, rules] = [tabs().filter(isRoster), tabs().filter((tab) => !isRoster(tab))];
    for (const [tab, header] of [...sampled(columns(rosters), label), ...sampled(columns(rules), label)]) {
      const [campaign, what] = [fresh(), `${header} of ${tab}`];
      deleteColumn(campaign.table(tab), header);
      expectNoWrongNumber(campaign, what);
      setUpAgain(campaign, game);
      // No rule reads it, so it may have been deleted for good.
      if (header === "Seat") continue;
      expect.soft(campaign.table(tab).headers.filter(Boolean), what).toEqual(columns([tab]).map(([, each]) => each));
      if (header !== "Record") expectRestored(campaign, tab, what);
    }
  }, 900_000);

  it.each(["now", "drop"] as const)(
    "a header that is typed back gets its values, with its edit event: %s",
    (event) => {
      const typeable = columns(tabs().filter((tab) => tab !== "Log"));
      for (const [tab, header] of sampled(typeable, label + event)) {
        const [campaign, what] = [fresh(), `${header} of ${tab}`];
        const table = campaign.table(tab);
        const index = table.column(header);
        deleteColumn(table, header);
        // With no event, the loss shows only if a command ran meanwhile or the column comes back elsewhere.
        const at = event === "now" ? index : index > 2 ? 1 : table.headers.filter(Boolean).length + 1;
        table.tab.insertColumns(at);
        table.tab.edit([1, at], header, { event });
        if (event === "drop" && tab !== "Events")
          expect.soft(rolled(campaign, intact()) ?? intact().roll, what).toEqual(intact().roll);
        if (event === "drop") setUpAgain(campaign, game);
        expectRestored(campaign, tab, what);
      }
    },
    900_000,
  );

  it("a deleted header row is refused, and set-up puts it back above the rows", () => {
    for (const tab of sampled(tabs(), `${label} header`)) {
      const campaign = fresh();
      campaign.sheet.tab(tab).deleteRows(1);
      expectNoWrongNumber(campaign, tab);
      setUpAgain(campaign, game);
      const shown = ({ sheet }: Campaign) =>
        sheet.tabNames.map((name) => [
          name,
          sheet
            .tab(name)
            .values()
            .join("\n")
            .replace(/Record \(.*/, ""),
        ]);
      expect.soft(shown(campaign), tab).toEqual(shown(intact().start));
      expect.soft(oddsIn(campaign), tab).toEqual(intact().odds);
    }
  }, 900_000);

  it("a deleted tab is refused, and set-up brings a roster back from the Log and says what is lost", () => {
    for (const tab of sampled(tabs(), `${label} tab`)) {
      const campaign = fresh();
      campaign.sheet.tab(tab).delete();
      expectNoWrongNumber(campaign, tab);
      setUpAgain(campaign, game);
      const name = tab === "Tracker" ? "Organizations" : tab;
      expect
        .soft(campaign.toast, tab)
        .toContain(tab === "Settings" ? "is back in Settings" : `${name} was gone, and is back`);
      expect.soft(campaign.table(name).headers.filter(Boolean), tab).toEqual(columns([tab]).map(([, each]) => each));
      if (isRoster(tab)) expectRestored(campaign, tab, tab, name);
    }
  }, 900_000);
});
