import { writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { tempFile } from "../support/browser-table.ts";
import { TestSheet } from "../support/sheet.ts";
import { script } from "./fixture.ts";

function scene(options = {}) {
  const sheet = new TestSheet({ script, ...options });
  sheet.run("loadExampleCampaign_");
  const run = (body, runOptions = {}) => sheet.run("script", [body], { mayFail: true, ...runOptions });
  return { sheet, run, data: sheet.tab("Data") };
}

function scripted(source) {
  const file = tempFile("Code.js");
  writeFileSync(file, source);
  return new TestSheet({ script: file });
}

const at = (name, action) => ({ before: (call, kill) => call.name === name && action(kill) });

describe("an execution", () => {
  it("starts from a fresh, bare context", () => {
    const { run } = scene();
    run("globalThis.left = 1");
    expect(run("return [typeof left, typeof setTimeout, typeof URL, typeof process].join()").value).toBe(
      "undefined,undefined,undefined,undefined",
    );
  });

  it("keeps none of the script's variables, and shares none with a run inside it", () => {
    const sheet = scripted(
      "let a = 0; var b; function count() { Utilities.sleep(0); b = (b || 0) + 1; return ++a + b }",
    );
    const inner = [];
    const outer = sheet.run("count", [], { before: () => inner.push(sheet.run("count").value) });
    expect([...inner, outer.value, sheet.run("count").value]).toEqual([2, 2, 2]);
  });

  it.each(["sheet.hideSheet()", "book.insertSheet('a', 0, {})"])("ends at %s, even if the script catches", (call) => {
    expect(scene().run(`try { ${call} } catch {} return 1`).error).toMatch("does not imitate");
  });

  it("counts calls, round trips and cells read", () => {
    const { calls, roundTrips, cellsRead } = scene().run("sheet.getDataRange().getValues(); SpreadsheetApp.flush()");
    expect([calls.length, roundTrips, cellsRead]).toEqual([5, 4, { Data: 4000 }]);
  });

  it("counts changes of structure and the lock as round trips, though the lock sends no writes", () => {
    const { run, data } = scene();
    const reshape = `sheet.insertRowsAfter(1, 1).insertColumnsAfter(1, 1).deleteRows(2, 1); sheet.deleteColumns(2, 1);
      book.deleteSheet(book.insertSheet("New", 1))`;
    expect(run(reshape).roundTrips).toBe(1 + 6);
    const locked = `sheet.getRange("B2").setValue(9);
      const lock = LockService.getScriptLock(); lock.tryLock(0); lock.releaseLock(); sheet.getName()`;
    expect(
      run(
        locked,
        at("Sheet.getName", (kill) => kill()),
      ).roundTrips,
    ).toBe(1 + 2);
    expect(data.value("B2")).toBe(3);
  });

  it("tells each call's kind", () => {
    const { calls } = scene().run("sheet.appendRow([1]); PropertiesService.getUserProperties()");
    const kinds = calls.map(({ kind, roundTrip }) => `${kind} ${roundTrip}`);
    expect(kinds).toEqual(["handle false", "read true", "write true", "property false"]);
  });

  it("buffers writes until a read", () => {
    const { run, data } = scene();
    const seen = [];
    run("sheet.getRange('B2').setValue(9); sheet.getLastRow(); sheet.getName()", {
      before: () => seen.push(data.value("B2")),
    });
    expect(seen.slice(-2)).toEqual([3, 9]);
  });

  it.each([
    [false, 3],
    [true, 9],
  ])("cannot catch its way past a kill (keepWrites: %s)", (keepWrites, left) => {
    const { run, data } = scene();
    const body = `const cell = sheet.getRange("B2").setValue(9);
      try { SpreadsheetApp.flush() } catch {} finally { cell.setValue(10) }`;
    expect(
      run(
        body,
        at("SpreadsheetApp.flush", (kill) => kill({ keepWrites })),
      ).stopped,
    ).toBe(true);
    expect(data.value("B2")).toBe(left);
  });

  it("follows the virtual clock, and stops after six minutes", () => {
    const { run } = scene();
    expect(run("const start = Date.now(); Utilities.sleep(1500); return new Date() - start").value).toBe(1500);
    expect(run("for (;;) Utilities.sleep(60000)").error).toBe("Exceeded maximum execution time");
  });

  it("holds the lock against others until it ends or shows an alert", () => {
    const { run } = scene();
    const take = "return LockService.getScriptLock().tryLock(100)";
    const won = [];
    const body = `LockService.getScriptLock().tryLock(0); sheet.getName();
      const ui = SpreadsheetApp.getUi(); ui.alert("", "", ui.ButtonSet.OK); sheet.getName()`;
    run(
      body,
      at("Sheet.getName", () => won.push(run(take, { user: "player" }).value)),
    );
    expect([...won, run(take).value]).toEqual([false, true, true]);
  });

  it("gets the same UUIDs from the same seed", () => {
    const uuid = (seed) => scene({ seed }).run("return Utilities.getUuid()").value;
    expect(uuid(1)).toBe(uuid(1));
    expect(uuid(1)).not.toBe(uuid(2));
  });
});

describe("the read cache", () => {
  /** Someone changes B2 and B3 after the script has read B2. */
  function secondRead(between) {
    const { run, data } = scene();
    const body = `sheet.getRange("B2").getValue(); sheet.getName(); ${between};
      return sheet.getSheetValues(2, 1, 2, 2).join(" ")`;
    return run(
      body,
      at("Sheet.getName", () => data.edit("B2:B3", 9, { event: "drop" })),
    ).value;
  }

  it.each(["sheet.getLastRow()", "sheet.getDataRange()", "LockService.getScriptLock().tryLock(0)"])(
    "outlasts %s, and holds only the cells that were read",
    (between) => expect(secondRead(between)).toBe("Cedar,3 Alder,9"),
  );

  it.each([
    "SpreadsheetApp.flush()",
    "sheet.getRange('F9').setValue(1)",
    "sheet.appendRow([1])",
    "sheet.insertColumnsAfter(9, 1)",
    "sheet.deleteRows(9, 1)",
    "book.insertSheet('New', 1)",
    "book.deleteSheet(book.getSheets()[1])",
  ])("is dropped by %s", (between) => expect(secondRead(between)).toBe("Cedar,9 Alder,9"));

  it.each([
    ["loading", "Loading..."],
    ["failing", "#ERROR!"],
  ])("shows a %s cell's result only after a flush", (state, shown) => {
    const { run, data } = scene();
    data.edit("F1", "=TWICE(2)");
    data[state]("F1", 2);
    const poll = `return [false, false, false, true, true].map((flush) => {
      if (flush) SpreadsheetApp.flush();
      return sheet.getRange("F1").getValue();
    })`;
    expect(run(poll).value).toEqual([shown, shown, shown, shown, 4]);
  });
});

describe("modes", () => {
  it("allows no service call at the top level", () => {
    expect(() => scripted("SpreadsheetApp.getActive(); function a() {}").run("a")).toThrow("Top-level code");
  });

  it("lets triggers change the file, show toasts and keep properties, but not open a sidebar", () => {
    const sheet = scripted(`function onOpen() {
        const book = SpreadsheetApp.getActive(), kept = PropertiesService.getUserProperties();
        kept.setProperty("runs", Number(kept.getProperty("runs")) + 1);
        book.getSheets()[0].appendRow([kept.getProperty("runs")]);
        book.toast("Hello");
        SpreadsheetApp.getUi().showSidebar(HtmlService.createHtmlOutput(""));
      }
      function onEdit() { onOpen() }`);
    expect(() => sheet.open()).toThrow("permission to call Ui.showSidebar");
    expect(() => sheet.tab("Sheet1").edit("B1", "x")).toThrow("permission to call Ui.showSidebar");
    expect(() => sheet.open({ user: "player" })).toThrow("permission to call Ui.showSidebar");
    expect([sheet.tab("Sheet1").values("A1:A3").flat(), sheet.toasts.length]).toEqual([[1, 2, 1], 3]);
  });

  it("refuses what needs a scope that the user left unticked", () => {
    const { sheet } = scene();
    const error = (name, scope) => sheet.run(name, [], { granted: [scope], mayFail: true }).error;
    sheet.answers.push("YES");
    expect(error("ask", "spreadsheets.currentonly")).toBeUndefined();
    expect(error("openSidebar", "script.container.ui")).toBeUndefined();
    expect(error("ask", "script.container.ui")).toMatch(/Required permissions: \(https:\S+spreadsheets.currentonly/);
    expect(error("openSidebar", "spreadsheets.currentonly")).toMatch(/Required permissions: https:\S+container.ui/);
  });

  it.each(["sheet.getRange('A1').setValue(1)", "LockService.getScriptLock()", "book.toast('')"])(
    "refuses %s in a custom function",
    (body) => expect(() => scene().sheet.formula("EVAL", [body])).toThrow("permission"),
  );

  it("carries only plain JSON to public functions from a sidebar", () => {
    const { sheet } = scene();
    expect(() => sheet.call("hidden_")).toThrow("cannot make");
    expect(() => sheet.call("script", ["return { at: new Date() }"])).toThrow("cannot carry");
  });

  it("queues two edit events, with values only for single cells", () => {
    const { sheet, data } = scene();
    for (const place of ["B2", "B3:B4", "B5"]) data.edit(place, "08", { event: "queue" });
    sheet.deliver();
    expect(sheet.tab("Events").values()).toEqual([
      ["2 2 1 1", "8", "3"],
      ["3 2 2 1", "undefined", "undefined"],
    ]);
  });
});

describe("cells", () => {
  it.each([
    ["en_US", "1-2", new Date("2025-01-02")],
    ["en_GB", "1-2", new Date("2025-02-01")],
    ["en_US", "14-19", "14-19"],
    ["en_US", "1,280.5", 1280.5],
    ["de_DE", "1.280,5", 1280.5],
    ["en_US", "+1 Might", "#ERROR!"],
    ["en_US", "'+1 Might", "+1 Might"],
    ["en_US", "=SUM(1;2)", 3],
    ["de_DE", "=SUM(1,5;2)", 3.5],
  ])("in %s, reads %s as typed", (locale, text, value) => {
    const { sheet, data } = scene({ locale });
    sheet.run("script", ["sheet.getRange('F1').setValue(input)", text]);
    expect(data.value("F1")).toEqual(value);
  });

  it("keeps an apostrophe and makes text of a number in a plain-text cell, but still takes a formula", () => {
    const { run, data } = scene();
    data.plainText("F1:J1");
    const written = run(
      `return sheet.getRange("F1:J1").setValues([["'007", "6/1", "+1 Might", 5, "=1+1"]]).getValues()`,
    );
    expect(written.value).toEqual([["'007", "6/1", "+1 Might", "5", 2]]);
  });

  it("keeps a moment across time zones, and stores it on the spreadsheet's clock", () => {
    const { run, data } = scene({ timeZone: "Asia/Kolkata" });
    expect(run("return sheet.getRange('F1').setValue(new Date()).getValue() - Date.now()").value).toBe(0);
    expect((data.cell("F1").value % 1) * 24).toBeCloseTo(17.5);
  });

  it.each(["1001, 1", "1, 1, 0", "0, 1", "'AA1'"])("refuses the range %s", (where) => {
    expect(scene().run(`sheet.getRange(${where})`).error).toMatch(/outside|at least 1/);
  });

  it("refuses an open range past the last row only when it is read", () => {
    const { run } = scene();
    expect(run("return sheet.getRange('A2000:B').getRow()").value).toBe(2000);
    expect(run("sheet.getRange('A2000:B').getValues()").error).toMatch("outside");
  });

  it("counts empty checkboxes as content", () => {
    expect(scene().run("return sheet.getDataRange().getA1Notation()").value).toBe("A1:D1000");
  });

  it("keeps a name whose cells were deleted", () => {
    const { run, data } = scene();
    data.deleteRows(1);
    expect(run("return book.getNamedRanges()[0].getRange().getA1Notation()").value).toBe("#REF!");
  });

  it.each(["setFrozenRows(1000)", "setFrozenColumns(26)", "deleteRows(2, 999)"])(
    "refuses %s, which would leave nothing to scroll",
    (call) => expect(scene().run(`sheet.${call}`).error).toMatch(/freeze all|all non-frozen/),
  );

  it("leaves part of a row written when a cell is too long", () => {
    const { run, data } = scene();
    expect(run("sheet.getRange('A2:B2').setValues([['Elm', 'x'.repeat(50001)]])").error).toMatch("50000");
    expect(data.values("A2:B2")).toEqual([["Elm", 3]]);
  });

  it("skips filtered rows only in a write that spans rows", () => {
    const { run, data } = scene();
    data.filter([3, 4]);
    run("sheet.getRange('B2:B3').setValue(0); sheet.getRange('B4').setValue(0)");
    expect(data.values("B2:B4").flat()).toEqual([0, 1, 0]);
  });

  it("skips filtered rows when validation spans rows", () => {
    const { run, data } = scene();
    data.filter([3, 4, 6]);
    run("sheet.getRange('C2:C5').setDataValidation(null); sheet.getRange('C6').setDataValidation(null)");
    expect(data.values("C2:C7").flat()).toEqual(["", false, false, "", "", false]);
  });

  it("runs a custom function again for new arguments or a reload, not for cells that it read itself", () => {
    const { sheet, data } = scene();
    data.edit("F1", `=EVAL("return input + sheet.getRange('B3').getValue()", B2)`);
    data.edit("B3", 100);
    expect(data.value("F1")).toBe(4);
    sheet.recalculate();
    data.loading("F1", 1);
    expect([data.value("F1"), data.value("F1")]).toEqual(["Loading...", 103]);
  });

  it("moves formulas with a sort or a moved column, in a clone that leaves the original alone", () => {
    const { sheet, data } = scene();
    data.edit("E2", "=B2*10");
    const copy = sheet.clone();
    copy.tab("Data").sort(1);
    copy.tab("Data").moveColumn(2, 1);
    const loaded = TestSheet.fromJson(copy.toJson(), { script }).tab("Data");
    expect(loaded.values("A4:E4")).toEqual([[3, "Cedar", false, "", 30]]);
    expect(data.values("A2:B2")).toEqual([["Cedar", 3]]);
  });
});

describe("a sheet", () => {
  const names = `return book.getNamedRanges().map((each) => each.getName() + " on " + each.getRange().getSheet().getName())`;

  it("reads up to the last row and column for -1, unless that leaves nothing", () => {
    const { sheet, run } = scene();
    const read = (where) => run(`return book.getSheets()[1].getSheetValues(${where})`);
    expect(read("1, 1, -1, -1").error).toMatch("at least 1");
    sheet.tab("Events").paste("A2", [[1, 2, 3]], { event: "drop" });
    expect(read("2, 2, -1, -1")).toMatchObject({ value: [[2, 3]], cellsRead: { Events: 2 } });
    expect(read("3, 1, -1, 1").error).toMatch("at least 1");
    expect(read("1001, 1, 1, -1").error).toMatch("outside");
  });

  it("appends after its buffered writes, and grows by a row like the one above", () => {
    const { sheet, run, data } = scene();
    run(`const events = book.getSheets()[1]; events.getRange("B2").setValue("x"); events.appendRow(["07", "'07"])`);
    expect(sheet.tab("Events").values("A3:B3")).toEqual([[7, "07"]]);
    run("sheet.appendRow(['Elm'])");
    expect(data.values("A1001:C1001")).toEqual([["Elm", "", false]]);
  });

  it("appends nothing if a value is rejected or the sheet is protected", () => {
    const { run, data } = scene();
    data.allowOnly("B2:B", [1]);
    expect(run("sheet.appendRow(['Elm', 2])").error).toMatch("cell B1001 violates");
    data.protect();
    expect(run("sheet.appendRow(['Elm', 1])", { user: "player" }).error).toMatch("protected");
    expect([data.info.rows, data.lastRow]).toEqual([1000, 4]);
  });

  it("loses what a merge covers, and what is written there", () => {
    const { run, data } = scene();
    data.merge("A2:C2");
    expect(run("return sheet.getRange('A2:D2').setValue('x').getValues()").value).toEqual([["x", "", "", "x"]]);
    data.sort(1);
    expect(run("return sheet.getRange('B:B').getMergedRanges()[0].getA1Notation()").value).toBe("A4:C4");
    data.unmerge("B4");
    expect(data.values("A4:C4")).toEqual([["x", "", false]]);
  });

  it("has a filter only once one is turned on", () => {
    const { run, data } = scene();
    const filtered = () => run("return sheet.getFilter() !== null").value;
    expect(filtered()).toBe(false);
    data.filter([]);
    expect(filtered()).toBe(true);
  });

  it("is duplicated with its named ranges, under a prefix or the same names", () => {
    const { run, data } = scene();
    data.duplicate().edit("A2", "Elm", { event: "drop" });
    expect(data.duplicate("Twin", { sameNames: true }).values("A2:C2")).toEqual([["Cedar", 3, false]]);
    expect(run(names).value).toEqual(["header on Twin", "header on Data", "'Copy of Data'!header on Copy of Data"]);
    run("const [twin, , copy] = book.getNamedRanges(); twin.remove(); copy.remove()");
    expect(run(names).value).toEqual(["header on Data"]);
  });
});

describe("protection", () => {
  const lockDown = "const p = sheet.protect(); p.removeEditors(p.getEditors())";
  const write = "sheet.getRange('B2').setValue(0)";

  it("lets later editors in if it was made before the file was shared", () => {
    const { run } = scene();
    run(lockDown);
    expect(run(write, { user: "player" }).error).toBeUndefined();
    run(lockDown);
    expect(run(write, { user: "player" }).error).toMatch("protected");
    expect(run(write).error).toBeUndefined();
  });

  it("guards one column against scripts and people, unless it only warns", () => {
    const { run, data } = scene();
    data.protect(1, { warningOnly: true });
    data.protect(2);
    const rights = "return ['A2', 'B2', 'C2'].map((a1) => sheet.getRange(a1).canEdit())";
    expect(run(rights, { user: "player" }).value).toEqual([true, false, true]);
    expect(() => data.edit("B2", 0, { user: "player" })).toThrow("protected");
  });

  it("has no domain to set outside a Workspace", () => {
    expect(scene().run("sheet.protect().setDomainEdit(false)").error).toMatch("domain");
  });
});
