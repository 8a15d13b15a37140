import { readFileSync } from "node:fs";
import { beforeAll, beforeEach, expect, it, onTestFailed } from "vitest";
import { openPlayer, openTable, type Player } from "../support/browser.ts";
import { sharedByTests } from "../support/browser-page.ts";
import { script } from "./fixture.ts";

const SMALL = { width: 1100, height: 600 };
let table: Awaited<ReturnType<typeof openTable>>;
let gm: Player;

// Each test gets new tabs in the shared page.
beforeAll(() =>
  sharedByTests(async (afterwards) => {
    table = await openTable({ script, example: false }, afterwards);
    gm = await openPlayer(table, SMALL, afterwards);
  }),
);

beforeEach(async () => {
  onTestFailed(() => gm.reload());
  const startAgain = `const old = book.getSheets();
    book.insertSheet("New", 0);
    for (const each of old) book.deleteSheet(each);
    loadExampleCampaign_();
    return book.getSheets()[0].getSheetId()`;
  const id = String(await table.run("script", [startAgain]));
  const tabs = () => gm.page.evaluate(() => univerAPI.getActiveWorkbook().getWorkbook().getSheetOrders());
  await expect.poll(tabs).toEqual([id, expect.any(String)]);
  await gm.openTab("Data");
});

const events = (table) =>
  table.run("script", ["return book.getSheetByName('Events').getDataRange().getValues().map((row) => row.join('|'))"]);

it("fires edit events for typing, ticking, choosing, clearing, pasting and undoing, and none for a sort", async () => {
  const { keyboard } = gm.page;
  let count = 0;
  const next = async (event) => {
    await expect.poll(async () => (await events(table)).slice(count)).toEqual([event]);
    count++;
  };

  await gm.type("B2", "007");
  await next("2 2 1 1|7|3");
  await gm.tick("C3");
  await next("3 3 1 1|TRUE|undefined");
  await expect.poll(() => gm.value("C3")).toBe(false);
  expect(await gm.toast.innerText()).toBe("Fixture\n<b>Ticked</b>");
  await gm.choose("D2", "Large, very");
  await next("2 4 1 1|Large, very|undefined");
  await gm.click("A1");
  await keyboard.press("Delete");
  await next("1 1 1 1|undefined|Name");
  expect(await gm.remark("A1")).toBe("A <i>tree</i>");
  await keyboard.press("ControlOrMeta+z");
  await next("1 1 1 1|Name|undefined");
  await gm.page.evaluate(() => navigator.clipboard.writeText("a\tb\nc\td"));
  await gm.click("G8");
  await keyboard.press("ControlOrMeta+v");
  await next("8 7 2 2|undefined|undefined");

  await gm.click("A2");
  await keyboard.press("Shift+ArrowDown+ArrowDown+ArrowRight");
  await gm.click("A3", "right");
  await gm.page.getByText("Sort", { exact: true }).hover();
  await gm.page.getByText("Ascending", { exact: true }).click();
  await expect
    .poll(() => table.run("script", ["return sheet.getRange('A2:B4').getValues().join()"]))
    .toBe("Alder,1,Birch,2,Cedar,7");
  await gm.type("F2", "+1 Might");
  await next("2 6 1 1|undefined|undefined");
  expect(await table.run("script", ["return sheet.getRange('F2').getFormulas()"])).toEqual([["=+1 Might"]]);
});

it("leaves frozen rows out of every sort, and blank rows at the bottom", async () => {
  const { page } = gm;
  const sort = async (cell, command) => {
    await gm.click(cell, "right");
    await page.getByText("Sort", { exact: true }).hover();
    await page.getByText(command, { exact: true }).click();
  };
  const expectRows = (rows) =>
    expect.poll(() => table.run("script", ["return sheet.getRange('A1:B5').getValues().join(' ')"])).toBe(rows);

  await sort("A3", "Expand Ascending");
  await expectRows("Name,Count Alder,1 Birch,2 Cedar,3 ,");

  // The header is both frozen and declared a title, which must not cost the row below it its place in the sort.
  await sort("A3", "Custom Sort");
  await page.getByRole("button", { name: "Confirm" }).click();
  await page.getByText("First row does not participate in sorting").click();
  await page.getByText("Descending", { exact: true }).click();
  await page.getByRole("button", { name: "Confirm" }).click();
  await expectRows("Name,Count Cedar,3 Birch,2 Alder,1 ,");

  // The dialog takes the mouse until it has faded.
  await page.locator("canvas[id^=univer-sheet-main-canvas]").hover();

  // A whole column has no Sort in its menu, so these are the toolbar's commands.
  const { x, y, width } = await gm.locate("A1");
  await page.mouse.click(x + width / 3, y - 10);
  for (const [direction, rows] of [
    ["asc", "Name,Count Alder,3 Birch,2 Cedar,1 ,"],
    ["desc", "Name,Count Cedar,3 Birch,2 Alder,1 ,"],
  ]) {
    await page.evaluate((id) => univerAPI.executeCommand(id), `sheet.command.sort-range-${direction}`);
    await expectRows(rows);
  }

  await table.run("script", ["sheet.setFrozenRows(2)"]);
  await expect.poll(() => page.evaluate(() => univerAPI.getActiveSheet().worksheet.getFrozenRows())).toBe(2);
  await gm.click("B3");
  await sort("A3", "Expand Ascending");
  await expectRows("Name,Count Cedar,3 Alder,1 Birch,2 ,");
});

it("enters what is typed in a dropdown cell, and lists whole names", async () => {
  const long = "Larger than any that the foresters have measured";
  const rule = `SpreadsheetApp.newDataValidation().requireValueInList(["Small", "${long}"]).build()`;
  await table.run("script", [
    `sheet.getRange("D2:D").setDataValidation(${rule}); sheet.getRange("A1").setValue("Ready")`,
  ]);
  await expect.poll(() => gm.value("A1")).toBe("Ready");
  const { keyboard } = gm.page;
  const option = gm.page.getByText(long, { exact: true });

  await gm.click("D2");
  await option.waitFor();
  expect(await option.evaluate((name) => name.scrollWidth - name.clientWidth)).toBe(0);
  await keyboard.type("Small\n", { delay: 50 });
  await expect.poll(() => events(table)).toContain("2 4 1 1|Small|undefined");
  await option.waitFor({ state: "detached" });

  // Reached by the keyboard, a cell opens its list at the first letter.
  await keyboard.type("S");
  await option.waitFor();
  await keyboard.type("mall\n", { delay: 50 });
  await expect.poll(() => events(table)).toContain("3 4 1 1|Small|undefined");

  await keyboard.type("L");
  await option.click();
  await expect.poll(() => gm.values("D2:D4")).toEqual([["Small"], ["Small"], [long]]);
});

it("calculates custom functions, with their help, their errors, typed text and long decimals", async () => {
  await gm.click("F2");
  await gm.page.keyboard.type("=TWI");
  await gm.page.getByText("Doubles a number, or a range of them.", { exact: true }).waitFor();
  await gm.page.keyboard.press("Enter");
  await gm.page.getByText("The number to double.").waitFor();
  await gm.page.keyboard.type("B2:B4)\n");
  await expect.poll(() => gm.values("F2:F4")).toEqual([[6], [2], [4]]);
  await gm.type("G2", "=TWICE(A2)");
  await expect.poll(() => gm.value("G2")).toBe("#ERROR!");
  expect(await gm.remark("G2")).toBe('Error\n"Cedar" is <not> a number.');
  await gm.type("B3", "10");
  await expect.poll(() => gm.value("F3")).toBe(20);

  const effect = "Treasury +{Detail}";
  await table.run("script", [`sheet.getRange("H3:I3").setValues([['=EVAL("return input", H2)', '=H2&"!"']])`]);
  await gm.click("H2");
  await gm.page.keyboard.type(`${effect}\n`);
  await expect.poll(() => gm.values("H3:I3")).toEqual([[effect, `${effect}!`]]);

  await gm.page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.drawn = new Set();
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
      drawn.add(text);
      fillText.call(this, text, ...rest);
    };
  });
  await table.run("script", ["sheet.setColumnWidth(11, 50).getRange('J2:K2').setValue('=5/3')"]);
  await expect.poll(() => gm.page.evaluate(() => [...drawn])).toEqual(expect.arrayContaining(["1.666667", "1.667"]));
  expect(await gm.value("J2")).toBe(5 / 3);

  await gm.reload();
  expect(await gm.values("F2:F4")).toEqual([[6], [20], [4]]);
  await gm.choose("W60", "Birch");
  await expect.poll(() => gm.value("W60")).toBe("Birch");
});

it("shows the menu, alerts, the sidebar and dialogs, and passes on a merge, a copied tab and a CSV", async () => {
  await gm.click("F5");
  await gm.menu("More", "Ask");
  expect(await gm.answer("Yes")).toBe("Go <b>on</b>?");
  await expect.poll(() => gm.value("F5")).toBe("agreed");
  await gm.menu("Fail");
  expect(await gm.answer("OK")).toBe("It <b>broke</b>");

  await gm.menu("Open sidebar");
  const sidebar = await gm.sidebar();
  const call = (body) =>
    sidebar.evaluate(
      (text) =>
        new Promise((resolve) =>
          google.script.run
            .withSuccessHandler(resolve)
            .withFailureHandler((error) => resolve(error.message))
            .script(text),
        ),
      body,
    );
  expect(await sidebar.evaluate(() => [innerWidth, typeof google.script.run.hidden_])).toEqual([300, "undefined"]);
  expect(await call("return { row: SpreadsheetApp.getActiveRange().getRow() }")).toEqual({ row: 5 });
  expect(await call("return [new Date()]")).toMatch("not plain JSON");
  await expect(sidebar.evaluate(() => google.script.run.script("", new Date()))).rejects.toThrow("illegal value");
  await expect(sidebar.evaluate(() => parent.document.title)).rejects.toThrow("cross-origin");
  await call("book.getSheetByName('Events').getRange('B2').activate()");
  expect(await gm.activeTab()).toBe("Events");

  await gm.menu("More", "Show dialog");
  await (await gm.dialogFrame()).getByText("Close").click();
  await gm.dialog.waitFor({ state: "detached" });

  await call("SpreadsheetApp.getUi().createMenu('Fixture').addItem('Only this', 'fail').addToUi()");
  expect(await gm.page.locator("#menus button").allTextContents()).toEqual(["Fixture", "Only this"]);
  await call("onOpen()");

  await gm.click("Data!A3");
  await gm.page.keyboard.press("Shift+ArrowRight");
  await gm.page.evaluate(() => univerAPI.getActiveWorkbook().getActiveRange().merge().getA1Notation());
  await gm.page.locator("#grid").getByRole("tab", { name: "Data" }).click({ button: "right" });
  await gm.page.getByText("Copy", { exact: true }).click();
  const copy = `const named = book.getNamedRanges().at(-1), tab = named.getRange().getSheet();
    return [named.getName().replace(tab.getName(), "copy"), tab.getRange("A3").getMergedRanges()[0].getA1Notation()]`;
  await expect.poll(() => call(copy)).toEqual(["'copy'!header", "A3:B3"]);

  await gm.page.getByText("Install in Google Sheets").click();
  await gm.dialog.getByText("Copy the script", { exact: true }).click();
  await gm.dialog.getByText("Copied").waitFor();
  expect(await gm.page.evaluate(() => navigator.clipboard.readText())).toBe(readFileSync(script, "utf8"));
  await gm.dialog.getByRole("button", { name: /^Close/ }).click();

  const buffer = Buffer.from("name;gold\nÉperviers;007\n", "latin1");
  await gm.page.locator("#csv").setInputFiles({ name: "guilds.csv", mimeType: "text/csv", buffer });
  await expect.poll(() => gm.activeTab()).toBe("guilds");
  expect((await gm.values("A1:B2")).flat()).toEqual(["name", "gold", "Éperviers", 7]);
});

// This one comes last, since it closes the shared page.
it("seats a second tab as a player, who sees every change and is held to protections", async () => {
  const player = await openPlayer(table, SMALL);
  await player.type("A5", "Elm");
  await expect.poll(() => gm.value("A5")).toBe("Elm");

  // The GM's selection is left longer than the sheet.
  await gm.page.evaluate(() => void univerAPI.getActiveWorkbook().getActiveSheet().getRange("F:F").activate());
  await player.page.evaluate(() => void univerAPI.getActiveWorkbook().getActiveSheet().deleteRows(9, 1));
  await expect.poll(() => gm.page.evaluate(() => univerAPI.getActiveSheet().worksheet.getMaxRows())).toBe(999);
  await gm.menu("Fail");
  expect(await gm.answer("OK")).toMatch("broke");

  await table.run("script", ["const p = sheet.protect(); p.removeEditors(p.getEditors())"]);
  await player.type("A5", "Oak");
  expect(await player.answer("OK")).toMatch("protected cell");
  expect([await player.value("A5"), await gm.value("A5")]).toEqual(["Elm", "Elm"]);

  await table.run("script", ["sheet.protect().setWarningOnly(true)"]);
  await player.type("A5", "Ash");
  await player.answer("Cancel");
  await expect.poll(() => player.value("A5")).toBe("Elm");
  await player.type("A5", "Yew");
  await player.answer("OK");
  await expect.poll(() => gm.value("A5")).toBe("Yew");

  expect(await gm.page.locator("#user").innerText()).toBe("GM (owner)");
  // With the GM away, a reload does not make the player the owner.
  await gm.page.close();
  await player.reload();
  expect(await player.page.locator("#user").innerText()).toBe("Player 2");
});
