import { describe, expect, it } from "vitest";
import { previewTurn } from "../../src/commands/turn-preview.ts";
import { opposed } from "../../src/games/opposed/game.ts";
import type { Campaign } from "../support/campaign.ts";
import { afterSetUp, auditOf, faultsOf } from "../support/games.ts";
import { expectLogAndCellsToAgree, landedEntries, valuesOf } from "../support/ledger.ts";
import { asInSidebar } from "../support/tracker.ts";

const TURNS = 20;
/** A row keeps the ID that it is given, so that the Log can still find it. */
const stateOf = (campaign: Campaign) => valuesOf(campaign, ["ID"]);

describe(`five factions that play ${TURNS} turns by End the turn alone`, () => {
  const campaign = afterSetUp("Opposed d10").clone({ seed: 1 });
  const states = Array.from({ length: TURNS }, () => {
    const before = stateOf(campaign);
    campaign.confirm("End the turn");
    return before;
  });
  const entries = landedEntries(campaign);
  const changesTo = (column: string) =>
    entries.flatMap(({ changes }) => changes).filter((each) => each.column === column);

  it("have no step refused", () => {
    const turns = entries.filter(({ kind }) => kind === "turn");
    expect(turns.map(({ story }) => story)).toEqual(Array(TURNS).fill(expect.stringMatching(/\d+ rolls? made\.$/)));
    expect([faultsOf(campaign), auditOf(campaign)]).toEqual([[], []]);
    expectLogAndCellsToAgree(campaign);
  });

  it("earn, buy, move, fight, pay upkeep and meet each goal", () => {
    const expected = ["Income", "Buy", "Move", "Assault", "Subvert", "Undercut", "Upkeep", "Riches", "War", "Host"];
    expect(entries.map(({ action }) => action)).toEqual(expect.arrayContaining(expected));
  });

  it("fight only in the same place", () => {
    const fights = entries.filter(({ action }) => ["Assault", "Subvert", "Undercut"].includes(action));
    const places = ({ readings }) => readings.slice(0, 2).map(({ texts }) => new Map(texts).get("Location"));
    expect(fights.map(places).filter(([ours, theirs]) => !ours || ours !== theirs)).toEqual([]);
  });

  it("lose assets, in battle and to rivals, while some grow and one falls", () => {
    const rows = campaign.orgs.records;
    const ended = rows.filter(({ Status }) => String(Status).startsWith("Ended"));
    const grown = rows.filter(
      ({ Name, Owner, ...now }) => !Owner && now["Max HP"] > states[0][`Organizations: ${Name}`]["Max HP"],
    );
    expect(rows.filter(({ Owner }) => !Owner)).toHaveLength(5);
    expect(ended.filter(({ Owner }) => Owner).length).toBeGreaterThan(5);
    expect(changesTo("Owner").filter(({ before }) => before).length).toBeGreaterThan(0);
    expect(grown.length).toBeGreaterThan(1);
    expect(ended.filter(({ Owner }) => !Owner).length).toBeGreaterThan(0);
  });

  it("are undone exactly, one turn at a time", () => {
    const undone = campaign.clone();
    for (const [n, state] of [...states.entries()].reverse()) {
      undone.confirm("Undo last roll");
      expect(stateOf(undone), `turn ${n + 1}`).toEqual(state);
    }
    expect(auditOf(undone)).toEqual([]);
  });
});

it("the sidebar says where an asset is, and the preview what a plan will buy", () => {
  const campaign = afterSetUp("Opposed d10");
  const { draft } = asInSidebar(campaign);
  const { facts } = opposed.view.profile(draft, draft.table("Organizations").named("Whisperers")[0]);
  expect(facts).toEqual(expect.arrayContaining(["Location: Orrin", "Kind: Agents"]));
  expect(previewTurn(draft, opposed).map(({ text }) => text)).toContainEqual(
    expect.stringMatching(/^Buy with \w+ \(by its plan\)$/),
  );
});
