import { oncePer, unlessRefused } from "../../common/refusal.ts";
import { isSameText } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Row } from "../../tables/table.ts";
import type { Game } from "../game/game.ts";
import type { GameSetup } from "../game/setup.ts";
import { CLOCKS, ORGANIZATIONS, TRIGGERED } from "../language/known-names.ts";
import { barOf, hasRestarted } from "../model/clocks.ts";
import type { GameTables } from "../model/game-tables.ts";
import { outcomesOf } from "../model/outcomes.ts";
import { Rules } from "../model/rules.ts";
import { drawTurnSeed } from "../model/turn-settings.ts";
import { prepareAction } from "../resolve/actions.ts";
import { prepareSacrifice } from "../resolve/sacrifice.ts";
import { lowestScores, statusOf } from "../resolve/status.ts";
import { refreshTriggered } from "../resolve/trigger-tests.ts";
import { startChain } from "../turn/chain.ts";
import { clockChecks } from "../turn/clocks.ts";
import { endOfTurn, startOfTurn } from "../turn/end-of-turn.ts";
import { adjust } from "./adjust.ts";
import { columnFormatsOf, endingShownIn, newRowForm, profileOf, publicFactsOf, publicNumbersOf } from "./appearance.ts";
import { choicesFor } from "./choices.ts";
import { organizationChecks, ruleChecks } from "./faults.ts";
import {
  detailsOnOffer,
  foresee,
  knowsRerollCost,
  rerollChance,
  rowsOnOfferInDetail,
  targetsOnOffer,
} from "./foresight.ts";
import { glanceAt } from "./glance.ts";
import { gameLayouts, gameSettings } from "./layouts.ts";
import { requirementsOf } from "./requirements.ts";
import { planFault } from "./typed-plans.ts";

function refreshCopies(rules: Rules): void {
  for (const row of rules.roster.rows) {
    if (row.table.owns("Status")) unlessRefused(() => row.copy("Status", statusOf(rules, row)));
    if (row.table.owns(TRIGGERED)) unlessRefused(() => refreshTriggered(rules, row));
  }
  for (const clock of rules.clocks?.rows ?? []) {
    clock.copy("Bar", barOf(clock));
    if (hasRestarted(clock)) clock.copy("Done", "");
  }
}

/** A DC kept for a repeating order must not be used by any other action. */
function reserved(actor: Row, action: string): string[] {
  const repeats = unlessRefused(() => actor.fieldIfOurs("Repeat").ticked()) && actor.text("Action");
  return repeats && !isSameText(actor.text("Action"), action) ? ["DC"] : [];
}

export interface TableGame extends Game {
  tables: GameTables;
  rules(draft: Draft): Rules;
}

export function isTableGame(game: Game | undefined): game is TableGame {
  return game !== undefined && "tables" in game;
}

type Listing = Pick<Game, "name" | "storedAs"> &
  Pick<GameSetup, "offered" | "alsoShown" | "knownBy" | "takesScores" | "readsPercentages" | "example" | "conversion">;

/** Makes a `Game` that the engine plays from one set of tables. */
export function tableGame({ name, storedAs, ...listing }: Listing, tables: GameTables): TableGame {
  const rules = oncePer((draft: Draft) => new Rules(draft, tables));
  return {
    name,
    storedAs,
    tables,
    rules,
    actors: ORGANIZATIONS,
    turnSetting: tables.settings["Turn name"],
    turnName: (draft) => rules(draft).turnName,
    play: {
      reserved,
      prepare: (draft, actor, order) => prepareAction(rules(draft), actor, order),
      reroll: {
        offer(draft) {
          const cost = rules(draft).setting("Reroll cost").text();
          return cost ? { verb: tables.sacrifice?.verb ?? "Pay the price", cost } : undefined;
        },
        prepare: (draft, actor, first, order) => prepareSacrifice(rules(draft), actor, first, order),
      },
      startChain: (draft, first) =>
        draft.manifest.rivals || first.mayRollEvents ? startChain(rules(draft)) : undefined,
      endOfTurn: (draft) => endOfTurn(rules(draft)),
      startOfTurn: (draft) => startOfTurn(rules(draft)),
      beginTurn: drawTurnSeed,
      statusesOf: (draft, row) =>
        lowestScores(rules(draft), row).map(({ status, atLowest }) => ({
          status,
          ends: atLowest === "Ends" || undefined,
        })),
      adjust: (draft, row, column, by) => adjust(rules(draft), row, column, by),
    },
    setup: {
      ...listing,
      source: tables.source,
      guide: tables.guide,
      features: tables.features,
      layouts: (given) => gameLayouts(tables, given),
      settings: (given) => gameSettings(tables, given),
      columnFormats: (draft, table) => columnFormatsOf(rules(draft), table),
      ending: (draft) => endingShownIn(rules(draft)),
      requirements: (draft) => requirementsOf(rules(draft)),
    },
    view: {
      money: tables.money,
      tiers: (draft) => rules(draft).tiers(),
      outcomes: (draft) => outcomesOf(rules(draft)).all,
      forms: (draft) => [newRowForm(rules(draft), name)],
      profile: (draft, row) => profileOf(rules(draft), row),
      choices: (draft, actor) => choicesFor(rules(draft), actor),
      glance: (draft) => glanceAt(rules(draft)),
      adjustable: (roster) => roster.numberColumns(),
      publicNumbers: (draft, table) => publicNumbersOf(rules(draft), table),
      publicFacts: (draft, row) => publicFactsOf(rules(draft), row),
    },
    players: {
      targets: (draft, actor, action, known) => targetsOnOffer(rules(draft), actor, action, known),
      rowsInDetail: (draft, actor, action, known) => rowsOnOfferInDetail(rules(draft), actor, action, known),
      detailsOnOffer: (draft, actor, action, known) => detailsOnOffer(rules(draft), actor, action, known),
      foresee: (draft, ...order) => foresee(rules(draft), ...order),
      knowsRerollCost: (draft, actor, known) => knowsRerollCost(rules(draft), actor, known),
      rerollChance: (draft, actor, first) => rerollChance(rules(draft), actor, first),
    },
    cells: {
      refreshCopies: (draft) => refreshCopies(rules(draft)),
      explainEdit: (draft, row, column) => planFault(rules(draft), row, column),
      rowChecks: (draft, row) => (row.table.name === CLOCKS ? clockChecks : organizationChecks)(rules(draft), row),
      ruleChecks: (draft) => ruleChecks(rules(draft)),
    },
  };
}
