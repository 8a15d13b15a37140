import { expect, it } from "vitest";
import { TestSheet } from "../support/sheet.ts";
import { webAppScript } from "./fixture.ts";

function scene(edition?: string) {
  const sheet = new TestSheet({ script: webAppScript(edition) });
  sheet.run("script", ["sheet.setName('Data'); book.insertSheet('Second', 1)"]);
  return { sheet, visitor: (body) => sheet.callAsVisitor("script", [body], { mayFail: true }) };
}

it("gives doGet's page, with its title and the meta tags that were added", () => {
  expect(scene().sheet.visit({ key: "k" }).value).toMatchObject({
    html: expect.stringContaining('"key":"k"'),
    title: "A </title> page",
    meta: { viewport: "width=device-width" },
  });
});

it.each([
  ["SpreadsheetApp.getUi()", "permission"],
  ["LockService.getDocumentLock()", "does not imitate"],
  ["CacheService.getDocumentCache()", "not defined"],
  ["HtmlService.createHtmlOutput('').addMetaTag('description', '')", "Invalid argument"],
])("refuses a visitor %s", (body, error) => {
  expect(scene().visitor(body).error).toMatch(error);
});

it("runs a visitor with the owner's rights, at A1 of the first tab", () => {
  const { sheet, visitor } = scene();
  sheet.share("player");
  sheet.run("script", ["const p = sheet.protect(); p.removeEditors(p.getEditors())"]);
  sheet.run("script", ["book.getSheets()[1].getRange('C3').activate()"]);
  visitor("SpreadsheetApp.getActiveRange().setValue('Here')");
  expect(sheet.tab("Data").values("A1")).toEqual([["Here"]]);
});

it("has no file in a web app, on the other reading", () => {
  const { sheet, visitor } = scene();
  sheet.book.setFacts({ readings: { noFileInWebApp: true } });
  expect(visitor("").error).toMatch("null");
  expect(sheet.run("script", ["return sheet.getName()"]).value).toBe("Data");
});

it("shares the script's properties and lock between visitors and the menu", () => {
  const { sheet, visitor } = scene();
  const kept = "PropertiesService.getScriptProperties()";
  sheet.run("script", [`${kept}.setProperty("a", 1).setProperty("b", 2).deleteProperty("a")`], { user: "player" });
  expect(visitor(`return [${kept}.getProperties(), ${kept}.getProperty("toString")]`).value).toEqual([
    { b: "2" },
    null,
  ]);
  expect(visitor(`${kept}.setProperty("a", "x".repeat(9217))`).error).toMatch("too large");
  expect(visitor(`for (let n = 0; n < 60; n++) ${kept}.setProperty(n, "x".repeat(9000))`).error).toMatch("quota");

  const tryLock = "return LockService.getScriptLock().tryLock(10)";
  const won = [];
  sheet.run("script", ["LockService.getScriptLock().tryLock(10); Utilities.sleep(1)"], {
    before: ({ name }) => name === "Utilities.sleep" && won.push(visitor(tryLock).value),
  });
  expect([...won, visitor(tryLock).value]).toEqual([false, true]);
});

it("runs the deployed script, and only its public functions", () => {
  const { sheet } = scene("second");
  expect(sheet.callAsVisitor("edition").value).toBe("second");
  expect(sheet.callAsVisitor("edition", [], { deployed: webAppScript() }).value).toBe("first");
  expect(() => sheet.callAsVisitor("hidden_")).toThrow("cannot make this call");
  expect(() => sheet.callAsVisitor("eval", ["1"])).toThrow("not found");
});
