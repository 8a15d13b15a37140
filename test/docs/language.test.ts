import { describe, expect, it } from "vitest";
import { unique } from "../../src/common/lists.ts";
import { attempt, Refusal } from "../../src/common/refusal.ts";
import { tableRecords, tableRows } from "../support/manual.ts";
import { choicesOf, ORDER, owls, owlsWith } from "../support/owls.ts";

const linesOf = (table, order = ORDER) => table.odds(order).outcomes[0].effects.join("; ");

describe("the page on the rules language", () => {
  it.each(tableRows("language", "Amount", "Comes to"))("%s comes to %s", (amount, range) => {
    expect(linesOf(owlsWith(`Set Heat to ${amount}`, {}, { Owls: { Heat: 999 } }))).toBe(`Heat becomes ${range}`);
  });

  it.each(tableRows("language", "Test", "Holds"))("%s: %s", (Needs, holds) => {
    const table = owlsWith("", { Needs });
    expect(table.faults()).toEqual([]);
    const result = attempt(() => table.prepare(ORDER));
    expect(result instanceof Refusal ? result.code : "met").toBe(holds === "yes" ? "met" : "unmet");
  });

  it.each(tableRecords("language", "Effect"))("$Effect", ({ Effect, Detail, "Can give": lines }) => {
    const table = owlsWith(Effect, {}, {}, { Events: [{ From: 1, Event: "Rain" }] });
    expect(linesOf(table, { ...ORDER, Detail: Detail || ORDER.Detail })).toBe(lines);
  });

  it.each(tableRows("language", "Who", "Is"))("Who %s is %s", (Who, names) => {
    const table = owls({ Triggers: [{ Trigger: "Tithe", Who, When: "Every week", Do: "Heat +1" }] });
    expect(table.endTurn().join(", ").replaceAll(": Tithe", "")).toBe(names);
  });

  it.each(tableRows("language", "When"))("When %s: %s", (When, fires) => {
    const table = owls({ Triggers: [{ Trigger: "Tithe", Who: "Owls", When, Do: "Heat +1" }] });
    expect(table.endTurn()).toEqual(fires === "yes" ? ["Owls: Tithe"] : []);
  });

  it.each(tableRows("language", "Plan", "Can choose"))("%s chooses %s", (plan, choices) => {
    expect(
      unique(choicesOf(plan).map(({ text }) => text))
        .sort()
        .join(", "),
    ).toBe(choices);
  });
});
