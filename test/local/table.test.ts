import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { UNIT } from "../../local/protocol.ts";
import { decodeCsv, openCsv } from "../../local/server/csv.ts";
import { buildLocal, openTable, tempFile } from "../support/browser-table.ts";
import { TestSheet } from "../support/sheet.ts";
import { script } from "./fixture.ts";
import { sit } from "./seat.ts";

const read = (table, a1) => table.run("script", [`return sheet.getRange("${a1}").getValue()`]);

it("keeps cells, notes, names, protections and properties across a restart, and loads the example once", async () => {
  const first = await openTable({ script });
  await first.run("script", ["sheet.getRange('A2:B2').setValues([['Elm', '=TWICE(4)']]); sheet.protect()"]);
  await first.run("script", ["PropertiesService.getUserProperties().setProperty('seen', 1)"]);
  await expect(openTable({ script, file: first.file })).rejects.toThrow("Another table");
  await first.close();
  const second = await openTable({ script, file: first.file });
  const look = `return [sheet.getRange("A2:C2").getValues().flat(), sheet.getRange("A1").getNote(),
    book.getNamedRanges().length, sheet.getProtections("SHEET").length, PropertiesService.getUserProperties().getProperty("seen")]`;
  expect(await second.run("script", [look])).toEqual([["Elm", 8, false], "A <i>tree</i>", 1, 1, "1"]);
});

it.each(['{"format":"guildsheet-table-1","fa', "{}", ""])("leaves the damaged file %j as it is", async (text) => {
  const file = tempFile();
  writeFileSync(file, text);
  await expect(openTable({ script, file })).rejects.toThrow("damaged");
  expect(readFileSync(file, "utf8")).toBe(text);
});

it("leaves alone a file that is valid JSON with damaged contents, and never saves one", async () => {
  const table = await openTable({ script });
  const good = readFileSync(table.file, "utf8");
  table.book.setFacts({ timeZone: "Nowhere" });
  await expect(table.close()).rejects.toThrow("last good save");
  expect(readFileSync(table.file, "utf8")).toBe(good);

  const rules = (workbook) => workbook.resources.find(({ name }) => name.includes("DATA_VALIDATION"));
  for (const [part, change] of [
    [({ facts }) => facts, { timeZone: "Nowhere" }],
    [({ facts }) => facts, { locale: "" }],
    [({ facts }) => facts.names[0], { area: { sheet: 0 } }],
    [({ workbook }) => workbook, { id: "other" }],
    [({ workbook }) => workbook, { styles: "bold" }],
    [({ workbook }) => workbook, { sheetOrder: ["0"] }],
    [({ workbook }) => rules(workbook), { data: '{"0":' }],
    [({ workbook }) => rules(workbook), { data: '{"0":[{}]}' }],
    [({ workbook }) => workbook.sheets[0], { name: "events" }],
    [({ workbook }) => workbook.sheets[0], { rowCount: -1 }],
    [({ workbook }) => workbook.sheets[0], { mergeData: [null] }],
    [({ workbook }) => workbook.sheets[0].cellData, { 1: "Cedar" }],
    [({ workbook }) => workbook.sheets[0].cellData[1], { 0: { v: {} } }],
  ]) {
    const saved = JSON.parse(good);
    Object.assign(part(saved), change);
    writeFileSync(table.file, JSON.stringify(saved));
    await expect(openTable({ script, file: table.file }), JSON.stringify(change)).rejects.toThrow("damaged");
    expect(readFileSync(table.file, "utf8")).toBe(JSON.stringify(saved));
  }
});

it("says why a path cannot hold a campaign", async () => {
  const file = tempFile();
  writeFileSync(file, "");
  await expect(openTable({ script, file: dirname(file) })).rejects.toThrow(": that is a folder. Name another");
  await expect(openTable({ script, file: join(file, "a.json") })).rejects.toThrow(": part of that path is a file.");
});

it("refuses a change that would damage the campaign, with all that came with it", async () => {
  const table = await openTable({ script, example: false });
  await table.run("script", ["book.insertSheet('Second', 1)"]);
  const page = await sit(table.url);
  const change = (id, params) => ({ id: `sheet.mutation.${id}`, params: { unitId: UNIT, subUnitId: "0", ...params } });
  const before = JSON.stringify(table.book.save());
  for (const damage of [
    [change("set-worksheet-name", { name: null })],
    [change("set-worksheet-name", { name: "second" })],
    [change("insert-sheet", { index: 0, sheet: { id: "7" } })],
    [change("set-range-values", { cellValue: { 0: { 0: { v: {} } } } })],
    [change("set-worksheet-row-count", { rowCount: 0 })],
    [change("add-worksheet-merge", { ranges: [{}] })],
    table.book.sheets().map(({ id }) => change("remove-sheet", { subUnitId: String(id) })),
  ]) {
    const mutations = [change("set-tab-color", { color: "#ff0000" }), ...damage];
    expect((await page.ask({ type: "changes", seen: 99, mutations })).error, damage[0].id).toBeDefined();
    expect(JSON.stringify(table.book.save())).toBe(before);
  }
});

it("makes runs wait for the lock", async () => {
  const table = await openTable({ script });
  const add = `if (!LockService.getScriptLock().tryLock(20000)) throw new Error("No lock");
    const cell = sheet.getRange("B2"), before = cell.getValue();
    Utilities.sleep(100);
    cell.setValue(before + 1)`;
  await Promise.all([1, 2, 3].map(() => table.run("script", [add])));
  expect(await read(table, "B2")).toBe(6);
});

it("loses no row when runs append side by side", async () => {
  const table = await openTable({ script });
  const append = "const events = book.getSheets()[1]; for (let row = 0; row < 10; row++) events.appendRow([row])";
  await Promise.all([1, 2, 3].map(() => table.run("script", [append])));
  expect(await table.run("script", ["return book.getSheets()[1].getLastRow()"])).toBe(30);
});

it("refuses other hosts and origins", async () => {
  const { url } = await openTable({ script, example: false });
  const status = async (headers) => (await once(get(`${url}script`, { headers }), "response"))[0].resume().statusCode;
  const statuses = await Promise.all([{}, { host: "other.test" }, { origin: "null" }].map(status));
  expect(statuses).toEqual([200, 403, 403]);
  await expect(once(new WebSocket(url.replace("http", "ws"), { origin: "http://other.test" }), "open")).rejects.toThrow(
    "403",
  );
});

it("refuses a private function, and an edit that crossed an insert", async () => {
  const table = await openTable({ script });
  const page = await sit(table.url);
  expect((await page.ask({ type: "run", name: "hidden_", args: [] })).error).toMatch("not found");
  expect((await page.type("Elm")).error).toBeUndefined();
  await table.run("script", ["sheet.insertRowsAfter(1, 1)"]);
  expect((await page.type("Oak")).error).toMatch("moved rows");
  expect([await read(table, "A2"), await read(table, "A3")]).toEqual(["", "Elm"]);
});

it("opens a CSV by its own delimiter, and leaves no tab behind for a faulty one", () => {
  const sheet = new TestSheet({ script });
  openCsv(sheet.book, "GM", "Sheet1.csv", '\uFEFFa;b;c\n\n"x;y";1,5;+3\n');
  expect(sheet.tab("Sheet1 2").values()).toEqual([
    ["a", "b", "c"],
    ["", "", ""],
    ["x;y", "1,5", 3],
  ]);
  expect(() => openCsv(sheet.book, "GM", "open.csv", 'a,b\n"c,d')).toThrow("row 2");
  expect(() => openCsv(sheet.book, "GM", "long.csv", "x".repeat(50_001))).toThrow("50000");
  expect(sheet.tabNames).toHaveLength(2);
});

it("keeps a CSV's prose as text, and reads its numbers and formulas", () => {
  const sheet = new TestSheet({ script });
  const prose = ["- owes a favour", "+1 vs guards", "-50 gp", "=== Guilds ===", "=> next", "'Tis"];
  openCsv(sheet.book, "GM", "notes.csv", [...prose, "-50", "=G1*2"].join());
  expect(sheet.tab("notes").values()).toEqual([[...prose, -50, -100]]);
});

it.each([
  ["latin1", ""],
  ["utf8", ""],
  ["utf8", "\uFEFF"],
  ["utf16le", "\uFEFF"],
])("decodes a CSV in %s %j, even if its accents come late", async (encoding, mark) => {
  const text = `${"Sons of Ash,40\r\n".repeat(20)}Écorcheurs,£120\r\n`;
  expect(await decodeCsv(Buffer.from(mark + text, encoding))).toBe(text);
});

it("runs from build/ and dist/ alone, moves off a busy port, and saves on Ctrl+C", async () => {
  buildLocal();
  const cwd = dirname(tempFile());
  cpSync(new URL("../../build", import.meta.url), join(cwd, "build"), { recursive: true });
  cpSync(script, join(cwd, "dist/Code.js"));
  writeFileSync(join(cwd, "package.json"), '{"type":"module"}');
  const start = async (...args) => {
    const child = spawn(process.execPath, ["build/cli.js", "--no-open", ...args], { cwd });
    const ended = once(child, "exit");
    onTestFinished(async () => void (child.kill() && (await ended)));
    const said = String(await Promise.race([once(child.stdout, "data"), once(child.stderr, "data")]));
    return { child, ended, said, url: /http\S+/.exec(said)?.[0] };
  };

  const first = await start();
  const second = await start("--empty", "--file", "other.json");
  expect(new URL(second.url).port).not.toBe(new URL(first.url).port);
  await (await sit(first.url)).type("Last words");
  first.child.kill("SIGINT");
  await first.ended;
  expect((await start("--empty")).said).toMatch("already holds a campaign");
  expect(readFileSync(join(cwd, ".guildsheet/campaign.json"), "utf8")).toMatch("Last words");
  expect(readFileSync(join(cwd, "other.json"), "utf8")).not.toMatch("Cedar");
});
