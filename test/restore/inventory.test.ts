import { expect, it } from "vitest";
import { seededDice } from "../../src/dice/dice.ts";
import { Columns } from "../../src/tables/columns.ts";
import { columnsNow, usualColumns } from "../../src/tables/inventory.ts";
import { inventoryMarkers, storedInventory } from "../../src/tables/inventory-markers.ts";
import { manifestOf } from "../../src/tables/manifest.ts";
import { SETTINGS } from "../../src/tables/settings.ts";

const HEADERS = [
  "Setting",
  "Value",
  "About",
  "Value (x)",
  "",
  "_",
  "a__b",
  "_0041",
  "=1",
  "gone",
  "所有 🐺",
  "x".repeat(300),
];

function tab(headers: string[]) {
  return new Columns(SETTINGS, { tab: "", headerRow: 0, isHeaderChosen: true, columnOverrides: {}, values: [headers] });
}

it("after any change of headers, an inventory is stable, keeps what is gone, and survives being stored", () => {
  const dice = seededDice("inventories");
  let columns = usualColumns(SETTINGS);
  for (let n = 0; n < 300; n++) {
    const table = tab(Array.from({ length: dice(8) }, () => HEADERS[dice(HEADERS.length) - 1]));
    columns = columnsNow(columns, table);
    const inventory = { sheetId: n, headerRow: 2, afterEntry: 7, columns };
    const inventories = inventoryMarkers("Power Organizations", inventory);
    expect(columnsNow(columns, table)).toEqual(columns);
    expect(columns.map(({ column }) => column)).toEqual(expect.arrayContaining(["Setting", "Value", "About"]));
    expect(inventories.filter((marker) => !/^\w{1,205}$/.test(marker))).toEqual([]);
    expect(storedInventory(manifestOf({ inventories: inventories.reverse() }), "Power Organizations")).toEqual(
      inventory,
    );
  }
});

it("a half-written inventory is ignored in favour of the whole one", () => {
  const inventoryOf = (headers: string[]) => ({
    sheetId: 1,
    headerRow: 0,
    afterEntry: 0,
    columns: columnsNow([], tab(headers)),
  });
  const [old, next] = [inventoryOf(["Setting"]), inventoryOf(HEADERS)];
  const inventories = [...inventoryMarkers("Settings", next).slice(0, -1), ...inventoryMarkers("Settings", old)];
  expect([inventories.length > 1, storedInventory(manifestOf({ inventories }), "Settings")]).toEqual([true, old]);
});
