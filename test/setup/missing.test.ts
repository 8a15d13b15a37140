import { describe, expect, it } from "vitest";
import { gameManifest } from "../../src/games/index.ts";
import { minions } from "../../src/games/minions/game.ts";
import { headText } from "../../src/log/head.ts";
import type { FileState } from "../../src/setup/file-state.ts";
import { missingFrom, targetFor, type Wanted } from "../../src/setup/missing.ts";
import { numberColumn } from "../../src/tables/layout.ts";
import { manifestOf } from "../../src/tables/manifest.ts";
import { valuesUnder } from "../../src/tables/memory.ts";
import { SETTINGS } from "../../src/tables/settings.ts";

/** A file as set-up leaves it. */
function wholeFile() {
  const { manifest, layouts } = targetFor(manifestOf(), minions, {});
  const tabs = layouts.map((layout, sheetId) => {
    const rows = layout === SETTINGS ? [...minions.setup.settings(manifest), ...layout.rows] : layout.rows;
    const values = valuesUnder(layout, rows).map((cells) =>
      cells.map((cell) => (cell === "Record" ? headText({ last: 0, row: 0, open: [] }) : cell)),
    );
    const grid = { tab: layout.name, headerRow: 0, columnOverrides: {}, values };
    return [layout.name, { sheetId, isRegistered: true, grid }];
  });
  return {
    manifest,
    games: [minions],
    tabs: Object.fromEntries(tabs),
    isProtected: () => true,
    wasLogged: () => false,
  };
}

function without(table: string, header: string) {
  const file = wholeFile();
  const { values } = file.tabs[table].grid;
  const index = values[0].indexOf(header);
  for (const cells of values) cells.splice(index, 1);
  return file;
}

/** Each addition as `kind tab column`, with `lost` after one that the file once had. */
function missing(file: FileState, wanted?: Wanted) {
  return missingFrom(file, minions, wanted).map((each) =>
    [
      each.kind,
      "layout" in each && each.layout.name,
      "column" in each && each.column.header,
      "row" in each && each.row.Setting,
      "wasLost" in each && each.wasLost && "lost",
    ]
      .filter(Boolean)
      .join(" "),
  );
}

it("a whole file lacks nothing", () => {
  expect(missing(wholeFile())).toEqual([]);
});

it("an empty file lacks everything, and has lost nothing", () => {
  expect(missing({ ...wholeFile(), manifest: manifestOf(), games: [], tabs: {} })).toEqual([
    "game",
    ...["Organizations", "Actions", "Bonuses", "Events", "Log", "Settings"].map((name) => `tab ${name}`),
    "logHead",
    ...["Week", "Actions per week", "Event every", "Also shown", "Format version"].map((label) => `setting ${label}`),
  ]);
});

it("a feature's tabs and columns are new, even beside a GM's column with the same header", () => {
  const file = wholeFile();
  file.tabs.Organizations.grid.values[0].push("Plan");
  expect(missing(file, { features: { rivals: true } })).toEqual([
    ...["Target", "Conditions", "Enemies", "Plan", "Triggered"].map((header) => `column Organizations ${header}`),
    "tab Triggers",
    "tab Clocks",
    "setting Events for",
    "setting Turn order",
    "setting Turn seed",
  ]);
});

describe("a tab", () => {
  it.each(["Actions", "Organizations"])("that was deleted is lost: %s", (name) => {
    const file = wholeFile();
    file.tabs[name] = undefined;
    expect(missing(file)).toEqual([`tab ${name} lost`]);
  });

  it("that is half built is filled in where it is", () => {
    const file = { ...wholeFile(), manifest: gameManifest(minions, { unfinishedTabs: ["Events"] }) };
    expect(missingFrom(file, minions)).toMatchObject([{ kind: "tab", existing: file.tabs.Events }]);
  });

  it("that has lost its named range or its protection only gets that back", () => {
    const file = wholeFile();
    file.tabs.Events.isRegistered = false;
    const isProtected = (id: number) => id !== file.tabs.Settings.sheetId;
    expect(missing({ ...file, isProtected })).toEqual(["registration Events", "protection Settings"]);
  });
});

describe("a column", () => {
  it("that was deleted is lost, and is left out when only new things are wanted", () => {
    const file = without("Organizations", "Might");
    expect([missing(file), missing(file, { onlyNew: true })]).toEqual([["column Organizations Might lost"], []]);
  });

  it("that is under a placeholder is always finished", () => {
    const file = without("Organizations", "Might");
    file.tabs.Organizations.grid.values[0].push("Restoring: Might");
    expect(missing(file, { onlyNew: true })).toEqual(["column Organizations Might lost"]);
  });

  it("of the GM's own score is lost only if the Log has had it", () => {
    const columns = [{ table: "Organizations", column: numberColumn("Heat", "", 50) }];
    expect([false, true].flatMap((was) => missing({ ...wholeFile(), wasLogged: () => was }, { columns }))).toEqual([
      "column Organizations Heat",
      "column Organizations Heat lost",
    ]);
  });

  it("of names is never added beside rows that have no IDs", () => {
    expect(() => missing(without("Organizations", "Name"))).toThrow("has rows but no Name column");
  });
});

describe("a setting", () => {
  it("is lost if its row was deleted", () => {
    const file = wholeFile();
    file.tabs.Settings.grid.values.splice(2, 1);
    expect(missing(file)).toEqual(["setting Actions per week lost"]);
  });

  it("is listed in any case while Settings lacks a column", () => {
    expect(missing(without("Settings", "Setting"))).toEqual([
      "column Settings Setting lost",
      ...["Week", "Actions per week", "Event every", "Also shown", "Format version"].map(
        (label) => `setting ${label} lost`,
      ),
    ]);
  });
});
