import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { openPlayer, openTable } from "../support/browser.ts";
import { rolled } from "../support/result.ts";

/** Large enough for every cell that is used, so that nothing scrolls. */
const WIDE = { width: 3400, height: 900 };

it("a GM founds an organization and rolls it in all three ways, while a player watches and rolls too", async () => {
  const table = await openTable();
  const gm = await openPlayer(table, WIDE);
  const player = await openPlayer(table, { width: 1100, height: 600 });
  const logged = async () =>
    (await player.values("Log!D22:E30")).filter(([who]) => who).map((cells) => cells.join(": "));

  await gm.type("Organizations!A8", "Red Knives");
  await gm.choose("B8", "Assassination");
  await gm.openGroup();
  await gm.type("AD8", "1");
  await gm.tick("G8");
  await expect.poll(() => gm.value("H8")).toMatch("Assassination: Natural 1, 1 against 12");
  expect(await gm.values("K8:L8")).toEqual([[-1, -1]]);

  await gm.type("AD8", "20");
  await gm.tick("I8");
  await expect.poll(() => gm.values("J8:O8")).toEqual([[1, "", "", "", "", -1]]);

  const formula = '=ORG_ACTION("The Copper Watch", "Assassination", 3, "the magistrate")';
  await gm.type("Start!B3", formula);
  await expect.poll(() => gm.value("B3")).toMatch(/against 16\..*#23$/);
  expect(await gm.remark("B3")).toContain(formula);
  await gm.reload();

  await gm.select("Organizations!A4");
  await gm.menu("Open sidebar");
  const sidebar = await gm.sidebar();
  await sidebar.getByRole("radio", { name: /^Frame Someone/ }).check();
  await sidebar.getByRole("button", { name: /^Roll Frame Someone/ }).click();
  await sidebar.getByRole("button", { name: "Sacrifice", exact: true }).click();
  await sidebar.getByText("Frame Someone (sacrifice)").waitFor();

  await player.choose("Organizations!B3", "Guard Duty");
  await player.tick("G3");
  await expect
    .poll(logged)
    .toEqual([
      "Red Knives: Assassination",
      "Red Knives: Assassination (sacrifice)",
      "The Copper Watch: Assassination",
      "Sons of Ash: Frame Someone",
      "Sons of Ash: Frame Someone (sacrifice)",
      "Guilde des Éperviers: Guard Duty",
    ]);
});

it("a forecast comes in on a tab that the GM adds", async () => {
  const gm = await openPlayer(await openTable());
  await gm.page.evaluate("void univerAPI.getActiveWorkbook().insertSheet('Chart')");
  await gm.type("Chart!B2", '=ORG_FORECAST("The Black Hand", "Treasury", 1)');
  await expect.poll(() => gm.values("B3:E3")).toEqual([[3, 1330, 1330, 1330]]);
});

async function setUpPowerAndAdvance(gm) {
  await gm.menu("Set up", "Set up Power rules");
  await expect.poll(() => gm.activeTab()).toBe("Members");
  await gm.idle();
  await gm.openGroup();
  await gm.type("X2", "0");
  await gm.tick("F2");
  await expect.poll(() => gm.values("H2:I2")).toEqual([[13, 125]]);
}

it("a GM opens a tracker, corrects a match and rolls on it, then adds the Power rules", async () => {
  const gm = await openPlayer(await openTable({ example: false }), { ...WIDE, height: 600 });
  await gm.page
    .locator("input[type=file]")
    .setInputFiles(fileURLToPath(new URL("../fixtures/trackers/same-parent-game.csv", import.meta.url)));
  await expect.poll(() => gm.activeTab()).toBe("same-parent-game");
  await gm.menu("Set up", "Use this tab as organizations");
  const dialog = await gm.dialogFrame();
  await dialog.getByText("3 organizations").waitFor();
  expect(await dialog.getByLabel("Might").locator("option:checked").innerText()).toBe("C: Ruthless");
  await dialog.getByLabel("Leader").selectOption("A: Notes");
  await dialog.getByRole("button", { name: "Use this tab" }).click();
  await dialog.getByRole("button", { name: "Close" }).click();

  expect((await gm.values("K1:AB1")).flat()).not.toContain("Leader");
  await gm.choose("K2", "Lay Low");
  await gm.tick("O2");
  await expect.poll(() => gm.value("D2")).toBe(0);

  await setUpPowerAndAdvance(gm);
});

it("a GM sets up the Power rules in an empty file and plays an adventure", async () => {
  const gm = await openPlayer(await openTable({ example: false }), { ...WIDE, height: 600 });
  await setUpPowerAndAdvance(gm);
  await gm.menu("End the adventure");
  expect(await gm.answer("Yes")).toContain("No orders are waiting");
  await gm.idle();

  await gm.tick("'Power Organizations'!D2");
  await gm.type("Members!X2", "0");
  await gm.menu("End the adventure");
  expect(await gm.answer("Yes")).toContain("Advance (compulsory: Suffered setback -5)");
  await expect.poll(() => gm.value("G2")).toMatch(rolled("Setback"));
  expect([await gm.value("H2"), await gm.value("'Power Organizations'!D2")]).toEqual([10, false]);
});
