import { expect, it } from "vitest";
import { openTable } from "../support/browser-table.ts";
import { TestSheet } from "../support/sheet.ts";
import { script } from "./fixture.ts";

const cells = (a1) => `const range = sheet.getRange("${a1}");
  const typed = (value) => (value instanceof Date ? "date " + value.getFullYear() : value);
  return [range.getValues().map((row) => row.map(typed)), range.getFormulas()];`;
const size = "return [sheet.getDataRange().getA1Notation(), sheet.getMaxRows(), sheet.getMaxColumns()]";
const names = `return book.getNamedRanges().map((named) => {
  try {
    const at = named.getRange();
    return [named.getName(), at.getSheet().getName(), at.getRow(), at.getColumn(), at.getNumRows(), at.getNumColumns()];
  } catch (error) {
    return error.message;
  }
})`;

const depths = "return [4, 5, 6, 7, 8, 9, 10].map((column) => sheet.getColumnGroupDepth(column))";

const SCENES = {
  "typed text": [
    `sheet.getRange("A6:L6").setValues([["007", "'007", "6/1/2024", "true", "'TRUE", "50%", "- 1", "''a", "'=1", 1.5, new Date(2020, 5, 5), "two\\nlines"]])`,
    cells("A6:L6"),
    `sheet.getRange("A6:C6").setValues([["text", 5, 45000]])`,
    cells("A6:C6"),
    `sheet.getRange("A7:E7").setNumberFormat("@").setValues([["007", "1-2", "'007", 5, "=1+1"]])`,
    cells("A7:E7"),
  ],
  "checkboxes and notes": [
    `sheet.getRange("C4:C5").setDataValidation(SpreadsheetApp.newDataValidation().requireValueInList(["a"]).build())`,
    cells("C1:C6"),
    size,
    `sheet.getRange("C9").setValue(true).setNote("why"); sheet.getRange("C9").setValue(false)`,
    `return [sheet.getRange("C9").getValue(), sheet.getRange("C9").getNote(), sheet.getLastRow()]`,
    `sheet.clearContents(); return [sheet.getLastRow(), sheet.getRange("A1").getNote()]`,
  ],
  "inserts and deletes": [
    `sheet.getRange("F1").setValue("=SUM(B2:B4)+70"); book.setNamedRange("cell", sheet.getRange("B3"))`,
    "sheet.insertRowsAfter(2, 2); sheet.insertColumnsAfter(1, 1); sheet.insertRowsAfter(1002, 3)",
    cells("A1:G6"),
    cells("C1001:E1005"),
    names,
    `sheet.deleteRows(5, 1); sheet.deleteColumns(2, 1); sheet.setName("New name")`,
    cells("A1:G6"),
    names,
    size,
    `book.deleteSheet(sheet); return book.getSheets().map((each) => each.getName())`,
    names,
  ],
  appending: [
    `sheet.appendRow(["07", "'07", true, "=1+1", new Date(2020, 5, 5)]); sheet.appendRow(["Elm"])`,
    cells("A1000:E1002"),
    `const events = book.getSheets()[1].appendRow(Array(28).fill("x")).appendRow([1]);
     return [events.getSheetValues(1, 27, -1, -1), events.getLastColumn(), events.getFilter()]`,
  ],
  "custom functions": [
    `sheet.getRange("F1:I1").setValues([["=TWICE(B2:B4)", "=TWICE(A2)", '=TWICE(2;3)&"!"', "=TWICE(G1)"]])`,
    cells("F1:I4"),
    `sheet.getRange("A5").setValue("6/1/2024"); sheet.getRange("J1:M1").setValues([[
      '=EVAL("return input.flat().map(v => v instanceof Date ? 1 : typeof v).join()", A4:C5)',
      '=EVAL("return [input.length, input[0].length].join()", Events!A:J)',
      '=EVAL("return SpreadsheetApp.getActiveRange().getColumn()")',
      '=EVAL("sheet.setFrozenRows(1)")']])`,
    cells("J1:M1"),
    `sheet.getRange("B2").setValue(21); return sheet.getRange("F1").getValue()`,
    `sheet.getRange("F1").setValue("gone")`,
    cells("F1:F4"),
  ],
  "groups of columns": [
    `sheet.getRange("F:H").shiftColumnGroupDepth(1).collapseGroups(); sheet.getRange("G:G").shiftColumnGroupDepth(9); ${depths}`,
    `sheet.insertColumnsAfter(8, 1); sheet.insertColumnsAfter(5, 1); sheet.deleteColumns(2, 1); ${depths}`,
    `sheet.getRange("E:G").shiftColumnGroupDepth(-1); ${depths}`,
  ],
  "notes and fills": [
    `const range = sheet.getRange("A2:B2"); sheet.getRange("B2").setNote("why").setBackground("#00ff00");
     return [range.getNotes(), range.getBackgrounds(), sheet.getCharts(), sheet.getDrawings(), sheet.getImages()]`,
  ],
  rules: [
    `const rule = () => SpreadsheetApp.newConditionalFormatRule().setBackground("#ff0000").setRanges([sheet.getRange("A2:B")]);
     sheet.setConditionalFormatRules([rule().whenTextStartsWith("C").build(), rule().whenNumberLessThanOrEqualTo(1).build()]);
     sheet.setConditionalFormatRules([...sheet.getConditionalFormatRules(), rule().whenTextStartsWith("x").build()]);
     sheet.setConditionalFormatRules([...sheet.getConditionalFormatRules(), rule().whenTextEqualTo("x").build()]);
     sheet.insertRowsAfter(1000, 2); sheet.insertColumnsAfter(1, 1); sheet.insertRowsAfter(1, 2); sheet.deleteRows(2, 1);
     return sheet.getConditionalFormatRules().map((each) => each.getRanges().map((range) => range.getA1Notation()))`,
    "return sheet.getConditionalFormatRules()[0].getBooleanCondition().getBackgroundObject().asRgbColor().asHexString()",
    `const rule = SpreadsheetApp.newDataValidation().requireValueInRange(sheet.getRange("A2:A")).setAllowInvalid(false);
     const range = book.getSheets()[1].getRange("A1:A2").setDataValidation(rule.build());
     try { range.setValues([["Alder"], ["Oak"]]); SpreadsheetApp.flush(); } catch (error) { return [error.message, range.getValues()]; }`,
    `const cell = book.getSheets()[1].getRange("A2"), [[rule]] = cell.getDataValidations();
     cell.setDataValidation(rule.copy().setAllowInvalid(true).build()).setValue("Oak").setDataValidation(rule);
     const rules = book.getSheets()[1].getRange("A1:A3").getDataValidations().map(([each]) => each?.getAllowInvalid() ?? null);
     try { cell.setValue("Birch").setValue("Elm").getValue(); } catch (error) { return [rules, error.message, cell.getValue()]; }`,
  ],
};

it.each(Object.entries(SCENES))("the memory book and the Univer book agree on %s", async (_, steps) => {
  const table = await openTable({ script });
  const memory = new TestSheet({ script, timeZone: table.book.facts().timeZone });
  memory.run("loadExampleCampaign_");
  for (const step of steps) expect(await table.run("script", [step]), step).toEqual(memory.run("script", [step]).value);
});

it("the memory book and the Univer book agree on merged cells", async () => {
  const table = await openTable({ script });
  const memory = new TestSheet({ script });
  memory.run("loadExampleCampaign_");
  table.book.engine.workbook.getSheetByName("Data").getRange("B2:C3").merge();
  memory.tab("Data").merge("B2:C3");
  const look = `return [sheet.getRange("A1:E3").getMergedRanges().map((each) => each.getA1Notation()),
    sheet.getRange("A2:E5").getValues()]`;
  for (const step of [
    `sheet.getRange("A3:D3").setValue("x")`,
    "sheet.insertRowsAfter(2, 1); sheet.insertColumnsAfter(1, 1)",
    "sheet.deleteRows(3, 2)",
    "sheet.deleteColumns(4, 1)",
  ]) {
    const body = `${step}; ${look}`;
    expect(await table.run("script", [body]), step).toEqual(memory.run("script", [body]).value);
  }
});

it("in both books, a column inserted after a closed group is hidden until it is shown, and a rule's formula follows its cells", async () => {
  const table = await openTable({ script });
  const memory = new TestSheet({ script });
  memory.run("loadExampleCampaign_");
  const step = `sheet.getRange("F:G").shiftColumnGroupDepth(1).collapseGroups();
    const rule = SpreadsheetApp.newConditionalFormatRule().whenFormulaSatisfied('=($H2="$H2")*(A2>$B$9)');
    sheet.setConditionalFormatRules([rule.setBackground("#ff0000").setRanges([sheet.getRange("A2:J9")]).build()]);
    sheet.insertColumnsAfter(7, 2); sheet.showColumns(9); sheet.insertRowsAfter(1, 1)`;
  await table.run("script", [step]);
  memory.run("script", [step]);
  for (const book of [table.book, memory.book]) {
    const { id } = book.sheets().find(({ name }) => name === "Data");
    expect(book.columnLooks(id).flatMap(({ hidden }, n) => (hidden ? n + 1 : []))).toEqual([6, 7, 8]);
    expect(JSON.stringify(book.rules(id))).toContain(JSON.stringify('=($J3="$H2")*(A3>$B$10)'));
  }
});
