import { expect, it } from "vitest";
import { openTable } from "../support/browser-table.ts";
import { TestSheet } from "../support/sheet.ts";
import { script } from "./fixture.ts";

/** Adds its argument to B3, which it reads for itself. */
const FORMULA = `=EVAL("return input + sheet.getRange('B3').getValue()", B2)`;

it("the local table keeps a function's result, across a restart too, until its argument changes or it is entered again", async () => {
  const first = await openTable({ script });
  const set = (table, cell, value) => table.run("script", [`sheet.getRange("${cell}").setValue(input)`, value]);
  const read = (table, cell) => table.run("script", [`return sheet.getRange("${cell}").getValue()`]);
  await set(first, "F1", FORMULA);
  const seen = [await read(first, "F1")];
  await set(first, "B3", 100);
  await set(first, "B2", 3);
  seen.push(await read(first, "F1"));
  await first.close();

  const second = await openTable({ script, file: first.file });
  seen.push(await read(second, "F1"));
  await set(second, "B2", 4);
  seen.push(await read(second, "F1"));
  await set(second, "B2", 3);
  seen.push(await read(second, "F1"));
  await set(second, "F1", FORMULA);
  seen.push(await read(second, "F1"));
  expect(seen).toEqual([4, 4, 4, 104, 4, 103]);
});

it("the test book keeps it across a reload, and when its cell moves", () => {
  const sheet = new TestSheet({ script });
  sheet.run("loadExampleCampaign_");
  sheet.tab("Data").edit("F1", FORMULA);
  sheet.tab("Data").edit("B3", 100);
  sheet.tab("Data").insertColumns(5);
  const reloaded = TestSheet.fromJson(sheet.toJson(), { script });
  reloaded.open();
  expect(reloaded.tab("Data").value("G1")).toBe(4);
  reloaded.tab("Data").edit("G1", FORMULA);
  expect(reloaded.tab("Data").value("G1")).toBe(103);
});

it("the example's Dashboard follows a roster's cell and a header, through the ranges that were added to it", async () => {
  const { book } = await openTable();
  const cell = (tab, row, column) => ({
    sheet: book.sheets().find(({ name }) => name === tab).id,
    row,
    column,
    rows: 1,
    columns: 1,
  });
  const shown = async (row, column) => {
    await book.settle();
    return book.calculated(cell("Dashboard", row, column))[0][0].value;
  };
  const before = [await shown(6, 1), await shown(6, 18)];
  const [headers] = book.calculated({ ...cell("Organizations", 1, 1), columns: 30 });
  book.write(cell("Organizations", 2, 1), [[{ value: "The Red Hand" }]]);
  await book.settle();
  book.write(cell("Organizations", 1, headers.findIndex(({ value }) => value === "Treasury") + 1), [
    [{ value: "Gold" }],
  ]);
  expect([before, [await shown(6, 1), await shown(6, 18)]]).toEqual([
    ["The Black Hand", "Treasury"],
    ["The Red Hand", "Gold"],
  ]);
});

it("the local table goes on while ORG_FORECAST runs, and shows its result for the sheet as it ends up", async () => {
  const table = await openTable();
  const { book } = table;
  const idOf = (name) => book.sheets().find((sheet) => sheet.name === name).id;
  const [dashboard, organizations] = ["Dashboard", "Organizations"].map(idOf);
  const line = () => book.calculated({ sheet: dashboard, row: 6, column: 1, rows: 2, columns: 40 });
  const column = book
    .entered({ sheet: dashboard, row: 6, column: 1, rows: 1, columns: 40 })[0]
    .findIndex(({ formula }) => formula?.includes("ORG_FORECAST"));
  const shown = async () => {
    await book.settle();
    return line().map((cells) => cells.slice(column, column + 4).map(({ value }) => value));
  };
  await expect.poll(shown).toEqual([
    ["Turn", "Low", "Middle", "High"],
    [3, 1330, 1330, 1330],
  ]);

  const setTreasury = (value) =>
    book.write({ sheet: organizations, row: 2, column: 16, rows: 1, columns: 1 }, [[{ value }]]);
  setTreasury(500);
  expect((await shown())[0][0]).toBe("Loading...");
  await new Promise((resolve) => setTimeout(resolve, 1_200));
  setTreasury(900);
  await expect.poll(async () => (await shown())[1]).toEqual([3, 840, 840, 840]);
  setTreasury(500);
  await expect.poll(async () => (await shown())[1]).toEqual([3, 440, 440, 440]);
});
