import { expect, it } from "vitest";
import { decodeManifest, encodeManifest, manifestOf, manifestWithout } from "../../src/tables/manifest.ts";

const MARKERS = [
  ...["game2d6moves", "rules", "rivals", "templates", "links", "unfinished", "example", "columnDice", "columnAgainst"],
  ...["outcome1x2y", "skipOrganizations", "makingLog", "tabLog_1_0_Time", "weather"],
];

it("reads every kind of stored marker", () => {
  expect(decodeManifest(MARKERS)).toEqual({
    games: ["2d6moves"],
    ownRules: true,
    rivals: true,
    templates: true,
    playerLinks: true,
    columns: ["Dice", "Against"],
    outcomes: ["1x2y"],
    skipRows: ["Organizations"],
    settingUp: true,
    loadingExample: true,
    unfinishedTabs: ["Log"],
    inventories: ["Log_1_0_Time"],
    unknown: ["weather"],
  });
});

it("writes the same markers back after a trip through JSON, once each, unknown ones included", () => {
  const manifest = JSON.parse(JSON.stringify(decodeManifest([...MARKERS, ...MARKERS])));
  expect(encodeManifest(manifest)).toEqual(MARKERS);
});

it("merges and subtracts entries", () => {
  const both = manifestOf({ rivals: true, columns: ["Dice"] }, undefined, { rivals: false, columns: ["Dice", "DC"] });
  expect(encodeManifest(both)).toEqual(["rivals", "columnDice", "columnDC"]);
  expect(encodeManifest(manifestWithout(both, { rivals: true, columns: ["DC"] }))).toEqual(["columnDice"]);
});
