import { expect, it } from "vitest";
import { openPlayer, openTable, type Player } from "../support/browser.ts";

declare const univerAPI: import("@univerjs/presets").FUniver;

const [GREEN, AMBER, GREY] = ["rgb(230,244,234)", "rgb(254,247,224)", "rgb(233,235,238)"];
const ROLL =
  "Sabotage on Guilde des Éperviers: Success, 16 against 8. They are Sabotaged until week 4. Reserves -1. #13";

/** The colour that a cell is drawn in, after colour rules. */
function background({ page }: Player, row: number, column: number) {
  return page.evaluate(
    ([down, across]) => {
      const cell = univerAPI
        .getActiveWorkbook()
        .getActiveSheet()
        .getSheet()
        .getCell(down - 1, across - 1);
      return typeof cell?.s === "object" ? cell.s?.bg?.rgb : undefined;
    },
    [row, column],
  );
}

it("the example opens on its organizations, which fit 1366 pixels, are coloured, and have a group that opens", async () => {
  const table = await openTable();
  const { book } = table;
  const { id, columns } = book.sheets()[0];
  const headers = book.entered({ sheet: id, row: 1, column: 1, rows: 1, columns })[0].map(({ value }) => value);
  const at = (header: string) => headers.indexOf(header) + 1;
  const fill = (row: number, cells: Record<string, string>) => {
    for (const [header, value] of Object.entries(cells))
      book.write({ sheet: id, row, column: at(header), rows: 1, columns: 1 }, [[{ value }]]);
  };
  const long = "Sabotaged (Might -2) until week 5; ".repeat(9);
  fill(2, { Result: `${ROLL}\n» Raid by Sons of Ash twice; Reserves -1, Treasury -20. #15` });
  fill(2, { Detail: long, Conditions: long, Enemies: long, Plan: long, Triggered: long });
  fill(3, { Result: ROLL, Status: "Ended with Sons of Ash" });
  fill(4, { Result: `Not rolled: choose an action.\nLast roll: ${ROLL}`, Status: "Exposed" });
  fill(5, { Result: ROLL, Status: "Endangered" });

  const gm = await openPlayer(table, { width: 1366, height: 768 });
  expect(await gm.activeTab()).toBe("Organizations");
  const colours = (header: string) => Promise.all([2, 3, 4, 5].map((row) => background(gm, row, at(header))));
  await expect.poll(() => colours("Result")).toEqual([GREEN, GREY, AMBER, GREEN]);
  expect(await colours("Name")).toEqual([undefined, GREY, undefined, undefined]);

  const edge = await gm.page.evaluate(
    (column) =>
      univerAPI
        .getActiveWorkbook()
        .getActiveSheet()
        .getRange(1, column - 1)
        .getCellRect().right,
    at("Treasury"),
  );
  expect(edge).toBeLessThanOrEqual(1350);
  // A line is about 14 pixels high.
  await expect.poll(async () => Math.floor((await gm.locate("A2")).height / 14)).toBe(3);

  const isHidden = () => book.columnLooks(id)[at("Die") - 1].hidden;
  expect(isHidden()).toBe(true);
  await gm.openGroup();
  await expect.poll(isHidden).toBe(false);
  await gm.page.getByRole("button", { name: /^− Columns/ }).click();
  await expect.poll(isHidden).toBe(true);
});

it("a row is greyed as soon as a roll ends it", async () => {
  const gm = await openPlayer(await openTable({ example: false }), { width: 4200, height: 500 });
  await gm.menu("Set up", "Set up another game", "Opposed d10");
  await expect.poll(() => gm.value("A8")).toBe("Company guards");
  await gm.idle();
  await gm.select("J8");
  await gm.page.keyboard.type("1");
  await gm.page.keyboard.press("Enter");
  await expect.poll(() => gm.value("J8")).toBe(1);
  await gm.openGroup();
  await gm.type("AD7", "10");
  expect(await background(gm, 8, 1)).toBeUndefined();
  await gm.tick("E7");
  await expect.poll(() => gm.value("F8")).toMatch(/^Destroyed/);
  await expect.poll(() => Promise.all([background(gm, 8, 1), background(gm, 8, 6)])).toEqual([GREY, GREY]);
});
