// biome-ignore-all lint/correctness/noUnusedVariables: Apps Script calls these functions by name.

/** Runs the body of a function, with `book` and its first `sheet` in scope. */
function script(body, input) {
  const book = SpreadsheetApp.getActive();
  return new Function("book", "sheet", "input", body)(book, book.getSheets()[0], input);
}

function onOpen() {
  const ui = SpreadsheetApp.getUi();
  ui.createMenu("Fixture")
    .addItem("Open sidebar", "openSidebar")
    .addSeparator()
    .addSubMenu(ui.createMenu("More").addItem("Ask", "ask").addItem("Show dialog", "showDialog"))
    .addItem("Fail", "fail")
    .addToUi();
}

/** Writes each event to the Events tab, if there is one, and clears a ticked box. */
function onEdit(e) {
  const book = SpreadsheetApp.getActive();
  const events = book.getSheetByName("Events");
  if (!events) return;
  const { range } = e;
  const lock = LockService.getScriptLock();
  lock.tryLock(10000);
  const where = [range.getRow(), range.getColumn(), range.getNumRows(), range.getNumColumns()].join(" ");
  events.getRange(events.getLastRow() + 1, 1, 1, 3).setValues([[where, e.value, e.oldValue].map((v) => `'${v}`)]);
  if (e.value === "TRUE") {
    range.setValue(false);
    book.toast("<b>Ticked</b>", "Fixture");
  }
  SpreadsheetApp.flush();
  lock.releaseLock();
}

function loadExampleCampaign_() {
  const book = SpreadsheetApp.getActive();
  const sheet = book.getSheets()[0].setName("Data");
  const rule = () => SpreadsheetApp.newDataValidation();
  sheet.getRange("A1:D4").setValues([
    ["Name", "Count", "Done", "Size"],
    ["Cedar", 3, "", ""],
    ["Alder", 1, "", ""],
    ["Birch", 2, "", ""],
  ]);
  sheet.getRange("1:1").setFontWeight("bold").setBackground("#dddddd");
  sheet.getRange("A1").setNote("A <i>tree</i>");
  sheet.getRange("C2:C").setDataValidation(rule().requireCheckbox().build());
  sheet.getRange("D2:D").setDataValidation(rule().requireValueInList(["Small", "Large, very"]).build());
  sheet.getRange("W60").setDataValidation(rule().requireValueInRange(sheet.getRange("A2:A")).build());
  sheet.setFrozenRows(1);
  book.setNamedRange("header", sheet.getRange("1:1"));
  book.insertSheet("Events", 1);
  sheet.getRange("A1").activate();
}

function ask() {
  const ui = SpreadsheetApp.getUi();
  const answer = ui.alert("Question", "Go <b>on</b>?", ui.ButtonSet.YES_NO);
  SpreadsheetApp.getActiveRange().setValue(answer === ui.Button.YES ? "agreed" : "declined");
}

function fail() {
  throw new Error("It <b>broke</b>");
}

function hidden_() {
  return "hidden";
}

const PAGE = `<output></output><button onclick="google.script.host.close()">Close</button>`;

function openSidebar() {
  SpreadsheetApp.getUi().showSidebar(HtmlService.createHtmlOutput(PAGE).setTitle("Side").setWidth(500));
}

function showDialog() {
  SpreadsheetApp.getUi().showModalDialog(HtmlService.createHtmlOutput(PAGE).setWidth(320).setHeight(120), "Box");
}

/**
 * Doubles a number,
 * or a range of them.
 *
 * @param {number} input The number to double.
 * @customfunction
 */
function TWICE(input) {
  if (Array.isArray(input)) return input.map((row) => row.map(TWICE));
  if (typeof input !== "number") throw new Error(`"${input}" is <not> a number.`);
  return input * 2;
}

/**
 * Runs the body of a function.
 * @customfunction
 */
function EVAL(body, input) {
  return script(body, input);
}
