import { readdirSync, readFileSync } from "node:fs";
import vm from "node:vm";
import { parse, type Token, tokTypes } from "acorn";
import { describe, expect, it } from "vitest";
import { safeForHtmlService } from "../scripts/escape.ts";
import { Campaign, HAND, minions } from "./support/campaign.ts";
import { linkFor } from "./support/pages.ts";
import { TestSheet } from "./support/sheet.ts";
import { openTracker } from "./support/tracker.ts";

const read = (path: string) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");
const code = read("dist/Code.js");
const tokens: Token[] = [];
const topLevel = parse(code, { ecmaVersion: 2019, sourceType: "script", onToken: tokens }).body;
const functions = () => topLevel.flatMap((node) => (node.type === "FunctionDeclaration" ? [node.id.name] : []));

describe("the built script", () => {
  it("is all that clasp would push, with the manifest", () => {
    expect(readdirSync(new URL("../dist", import.meta.url)).filter((name) => !name.startsWith("."))).toEqual([
      "Code.js",
      "appsscript.json",
    ]);
  });

  it("is strict ES2019, so it has no modules, class fields or BigInt literals, and one global variable", () => {
    const others = topLevel.filter((node) => node.type !== "FunctionDeclaration");
    expect(others).toMatchObject([{ directive: "use strict" }, { declarations: [{ id: { name: "Guildsheet_" } }] }]);
  });

  it("runs in a bare context, where any service call would throw and no string can become code", () => {
    const context = vm.createContext({}, { codeGeneration: { strings: false, wasm: false } });
    vm.runInContext(
      "Function.prototype.toString = () => { throw new Error('A function was read as text.'); }",
      context,
    );
    vm.runInContext(code, context);
    expect(context.ORG_ROLL("3d1", "key")).toBe(3);
    expect(context.ORG_CHANCE("2d2kh1", 2)).toBe(0.75);
    expect(context.sidebarPage_()).toMatch(/^<!doctype html>/);
  });

  it("has nothing that evaluates or unpacks code, on any path", () => {
    const names = tokens.filter(({ type }) => type === tokTypes.name).map(({ start, end }) => code.slice(start, end));
    expect(names.filter((name) => /^(eval|Function|ungzip|unzip|base64Decode\w*)$/.test(name))).toEqual([]);
    // This reaches the page too, which is only strings to the parser.
    expect(code.match(/\b(eval|Function|atob)\(|[A-Za-z\d+/]{100}/g)).toBeNull();
  });

  it("keeps the names of its functions and classes in a stack trace", () => {
    const context = vm.createContext({});
    vm.runInContext(code, context);
    // There are no services here, so it throws inside the bundle.
    const stack = vm.runInContext("try { sidebarRequest({}); } catch (error) { error.stack; }", context);
    expect(stack).toMatch(/at GoogleProperties\.get .*\n +at carriesSecret .*\n +at sidebarRequest /);
  });

  it("names its modules by paths that are the same wherever it is built", () => {
    const paths = [...code.matchAll(/^ {2}\/\/ (\S+\.\w+)$/gm)].map(([, path]) => path);
    expect(new Set(paths.map((path) => path.split("/")[0]))).toEqual(new Set(["src", "node_modules"]));
  });

  it("declares the triggers and every menu item at top level", () => {
    const sheet = new TestSheet();
    sheet.click("Set up Minions rules");
    sheet.click("Set up Power rules");
    const items = [...JSON.stringify(sheet.menu).matchAll(/"run":"(\w+)"/g)].map(([, name]) => name);
    expect(items).toHaveLength(18);
    expect(functions()).toEqual(expect.arrayContaining(["onOpen", "onEdit", "sidebarRequest", ...items]));
  });

  it("gives each formula the JSDoc that Sheets shows as help", () => {
    const formulas = functions().filter((name) => name.startsWith("ORG_"));
    expect(formulas).toHaveLength(12);
    for (const name of formulas) {
      expect(code).toMatch(
        new RegExp(
          `/\\*\\*\\n \\* [A-Z].*\\n( \\* @param .*\\n)+ \\* @customfunction\\n \\*/\\nfunction ${name}\\(\\w`,
        ),
      );
    }
  });

  it("asks for two scopes, by its manifest and by its text", () => {
    const scopes = JSON.parse(read("dist/appsscript.json")).oauthScopes.map((scope: string) => scope.split("/").pop());
    expect(scopes).toEqual(["spreadsheets.currentonly", "script.container.ui"]);
    expect(code).toMatch(/^\/\*\*[^/]*@OnlyCurrentDoc/);
    const services = new Set(
      code.match(/\b[A-Z]\w+(App|Service)\b|\b(Session|Browser|Jdbc)\.\w+|\bopenBy\w+|\bgetEmail\b/g),
    );
    expect(services).toEqual(new Set(["SpreadsheetApp", "HtmlService", "LockService", "PropertiesService"]));
  });

  it("is what release/Guildsheet.gs holds: if not, run npm run release", () => {
    expect(read("release/Guildsheet.gs") === code).toBe(true);
    expect(code).toMatch(`Guildsheet ${JSON.parse(read("package.json")).version}:`);
  });
});

/** HtmlService strips or misreads these wherever they are in a script, even inside a string. */
const HAZARDS = ["//", "/*", "*/", "<?", "<!--", "`", "</script"];
const AWKWARD = `${HAZARDS.join(" ")}> "' $& é`;

/** Each hazard in the text, with what surrounds it. */
function hazardsIn(text: string): string[] {
  return HAZARDS.flatMap((hazard) => {
    const at = text.toLowerCase().indexOf(hazard);
    return at < 0 ? [] : [text.slice(Math.max(0, at - 30), at + 30)];
  });
}

describe("the pages that the script serves", () => {
  function sidebar(): string {
    const sheet = new TestSheet();
    sheet.click("Open sidebar");
    return sheet.sidebar?.html ?? "";
  }

  function trackerDialog(): string {
    const campaign = new Campaign(new TestSheet());
    const tab = openTracker(campaign, [
      ["Name", "Might", "Secrecy", `Column ${AWKWARD}`],
      [`Owls ${AWKWARD}`, 1, 2, AWKWARD],
      ["Rats", 0, 3, "*"],
    ]);
    tab.rename(`Tab ${AWKWARD}`);
    campaign.sheet.click("Use this tab as organizations");
    return campaign.sheet.dialogs[0]?.html ?? "";
  }

  function linksDialog(): string {
    const { sheet } = minions({ Name: `Owls ${AWKWARD}` });
    sheet.click("Give players their own pages");
    return sheet.dialogs[0]?.html ?? "";
  }

  function playerPage(): string {
    const name = `Owls ${AWKWARD}`;
    const { html, reply } = linkFor(minions({ ...HAND, Name: name }), name).load();
    expect(reply.page.player).toBe(name);
    return html;
  }

  const PAGES = { sidebar, trackerDialog, linksDialog, playerPage };

  it("are all listed here", () => {
    expect(code.match(/\bHtmlService\.\w+/g)).toEqual(["HtmlService.createHtmlOutput"]);
    expect(code.match(/(?<!function )\bsidebarPageWith\(|\bpageWith\(playerPage_/g)).toHaveLength(
      Object.keys(PAGES).length,
    );
  });

  it.each(Object.entries(PAGES))(
    "%s has nothing that HtmlService strips, and loads nothing from the network",
    (_, page) => {
      const html = page();
      // Only the tag that ends the one script is excused.
      expect(hazardsIn(html.replace(/<\/script>(?=\s*<\/body>\s*<\/html>\s*$)/, ""))).toEqual([]);
      const [, script] = /<script>([\s\S]*)<\/script>/.exec(html) ?? [];
      expect(parse(script, { ecmaVersion: 2019 }).body.length).toBeGreaterThan(0);
      expect(html).not.toMatch(/<(link|img)\b|@import|\bsrc=/);
    },
  );

  it("have Look ahead in the sidebar, and none of it in a player's page", () => {
    expect([sidebar, playerPage].map((page) => /Look ahead|future/.test(page()))).toEqual([true, false]);
  });

  it("hand the dialog a tab's name, headers and cells exactly as they were typed", () => {
    const [, encoded] = /<body data-tracker="([^"]+)"/.exec(trackerDialog()) ?? [];
    const { name, values } = JSON.parse(decodeURIComponent(encoded));
    expect([name, values[0][3], values[1][3]]).toEqual([`Tab ${AWKWARD}`, `Column ${AWKWARD}`, AWKWARD]);
  });
});

describe("escaping a page's script", () => {
  it.each([
    JSON.stringify(AWKWARD),
    "'http:/\\\n/split'",
    String.raw`"\\/*"+'\/\/'`,
    String.raw`"a//b".split(/\//)`,
    String.raw`"; x".replace(/[\s;]*/,"")`,
    String.raw`/^<?[/*"']<\/script>$/i.test("*</SCRIPT>")`,
    "(()=>{return/[`’]/gu})().flags",
    "8/2/ /a*/.exec('aa')[0].length",
  ])("leaves no hazard in %j, and keeps its value", (source) => {
    const safe = safeForHtmlService(source);
    expect([hazardsIn(safe), safe.match(/[^ -~]/g)]).toEqual([[], null]);
    expect(JSON.stringify(vm.runInNewContext(safe))).toBe(JSON.stringify(vm.runInNewContext(source)));
  });
});
