import { describe, expect, it } from "vitest";
import { draftOfCached } from "../../sidebar/campaign.ts";
import { GAMES } from "../../src/games/index.ts";
import { knowledgeOf } from "../../src/knowledge/knowledge.ts";
import { PlayerView } from "../../src/knowledge/page/page.ts";
import { recapOf } from "../../src/knowledge/recap.ts";
import { scrambled } from "./scramble.ts";
import { GROWING, levelOf, SecretCampaign, type Tracked } from "./secret-campaign.ts";

/** For a long run: SCRAMBLING=20 npx vitest run scrambling */
const SEEDS = Array.from({ length: Number(process.env.SCRAMBLING ?? 1) }, (_, n) => n + 1);
const STEPS = 45;

function knownTo(news, viewer?: Tracked) {
  const draft = draftOfCached(news, undefined);
  const player = viewer && draft.table(viewer.table).withId(viewer.id);
  const { known } = knowledgeOf(draft, news.entries, { player });
  return { known, recap: recapOf(known) };
}

/** The page, with the odds of every action against every target, and with orders rolled at once. */
function pageOf(news, viewer: Tracked) {
  const Settings = { ...news.grids.Settings, values: [...news.grids.Settings.values, ["Players roll", "At once", ""]] };
  const draft = draftOfCached({ ...news, grids: { ...news.grids, Settings } }, undefined);
  const view = new PlayerView(draft, news.entries, draft.table(viewer.table).withId(viewer.id));
  const page = view.page({ turnsOfNews: 100 });
  const prospects = page.actors.flatMap(({ label, offers = [] }) =>
    offers.flatMap(({ action, targets = [undefined], amount, detail }) =>
      targets.map((target) =>
        view.prospectsOf(label).of({ action, target, amount: amount && 1, detail: detail?.options?.[0] }),
      ),
    ),
  );
  return { page, prospects };
}

describe.each([...GAMES.map(({ name }) => name), GROWING])("%s", (game) => {
  it.each(SEEDS)("gives each audience the same bytes, whatever is hidden from it (seed %i)", (seed) => {
    const world = new SecretCampaign(game, seed).play(STEPS);
    const { news } = world.campaign.ask({ type: "open" });
    const players = world.rows.filter(({ table }) => table === world.actors).slice(0, 3);
    for (const viewer of [undefined, ...players]) {
      const [before, after] = [knownTo(news, viewer), knownTo(scrambled(news, world, viewer), viewer)];
      expect(JSON.stringify(after, null, 1), `for ${viewer?.words[0]}`).toBe(JSON.stringify(before, null, 1));
      expect(JSON.stringify(before)).not.toMatch(/g[\da-f]{9}|![A-Z]+\d/);

      // Telling nothing would pass too, so every row that may be known must be.
      const names = before.known.rosters.flatMap(({ rows }) => rows.map(({ name }) => name.split(" ")[0]));
      const expected = world.rows.filter((row) => levelOf(row, viewer) !== "Secret").map(({ words }) => words[0]);
      expect(names.sort()).toEqual(expected.sort());
    }
    const withOdds = players.flatMap((viewer) => {
      const [before, after] = [pageOf(news, viewer), pageOf(scrambled(news, world, viewer, true), viewer)];
      expect(JSON.stringify(after, null, 1), `the page of ${viewer.words[0]}`).toBe(JSON.stringify(before, null, 1));
      expect(JSON.stringify(before)).not.toMatch(/g[\da-f]{9}|![A-Z]+\d/);
      return before.prospects.filter(({ odds }) => odds);
    });
    expect(withOdds.length).toBeGreaterThan(0);
    const { reports, hidden } = {
      reports: knownTo(news).known.news.flatMap((turn) => turn.reports),
      hidden: news.entries.filter((entry) => entry.hidden),
    };
    expect([reports.length > 0, hidden.length > 3]).toEqual([true, true]);
  });
});
