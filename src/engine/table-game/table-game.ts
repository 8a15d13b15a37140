import { LIMITS } from "../../common/limits.ts";
import { oncePer, unlessRefused } from "../../common/refusal.ts";
import { grouped, rounded } from "../../common/text.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import type { Game } from "../game/game.ts";
import type { GameSetup } from "../game/setup.ts";
import { CLOCKS, ORGANIZATIONS, TRIGGERED } from "../language/known-names.ts";
import { numberColumnNamed, refuseColumn } from "../language/vocabulary.ts";
import { choicesFor } from "../model/actions.ts";
import type { GameTables } from "../model/game-tables.ts";
import { ownersOf } from "../model/owners.ts";
import { Rules } from "../model/rules.ts";
import { boundsOn, readNumber, stageFor } from "../model/scores.ts";
import { prepareAction, prepareSacrifice } from "../resolve/actions.ts";
import { worth } from "../resolve/bindings.ts";
import { isSameText } from "../resolve/orders.ts";
import { statusOf } from "../resolve/status.ts";
import { startChain } from "../turn/chain.ts";
import { barOf, clockChecks } from "../turn/clocks.ts";
import { endOfTurn } from "../turn/end-of-turn.ts";
import { refreshTriggered } from "../turn/triggers.ts";
import { looksIn, newRowForm, profileOf, publicFactsOf } from "./appearance.ts";
import { organizationChecks, ruleChecks } from "./faults.ts";
import { glanceAt } from "./glance.ts";
import { gameLayouts, gameSettings } from "./layouts.ts";
import { requirementsOf } from "./requirements.ts";

function adjust(rules: Rules, row: Row, name: Field, by: Field): void {
  const named =
    row.table === rules.roster ? numberColumnNamed(rules, name.text()) : name.oneOf(row.table.numberColumns());
  const column = named ?? refuseColumn(rules, name.text(), name);
  const header = row.table.header(column);
  const stage = stageFor(rules, row);
  const from = row.field(column).blank ? 0 : readNumber(rules, row, column);
  const { lowest, highest, isWhole } = boundsOn(stage, [row, column]);
  const [least, most] = [lowest, highest].map((bound) => bound && worth(bound, stage.values));
  const to = rounded(from + ((isWhole ? by.whole() : by.number()) ?? 0));
  if (to < Number(least) || to > Number(most)) {
    const room =
      most === undefined
        ? `at ${least} or more`
        : least === undefined
          ? `at ${most} or less`
          : `from ${least} to ${most}`;
    by.reject(`which takes ${header} to ${to}: keep it ${room}.`);
  }
  if (Math.abs(to) > LIMITS.number) by.reject(`which takes ${header} past ${grouped(LIMITS.number)}: use less.`);
  row.shift(column, from, to);
}

function refreshCopies(rules: Rules): void {
  for (const row of rules.roster.rows) {
    if (row.table.owns("Status")) unlessRefused(() => row.copy("Status", statusOf(rules, row)));
    if (row.table.owns(TRIGGERED)) unlessRefused(() => refreshTriggered(rules, row));
  }
  for (const clock of rules.clocks?.rows ?? []) clock.copy("Bar", barOf(clock));
}

/** A DC that repeats with a row's order is that order's alone. */
function reserved(actor: Row, action: string): string[] {
  const repeats = unlessRefused(() => actor.own("Repeat").ticked()) && actor.text("Action");
  return repeats && !isSameText(actor.text("Action"), action) ? ["DC"] : [];
}

export interface TableGame extends Game {
  tables: GameTables;
  rules(draft: Draft): Rules;
}

export function isTableGame(game: Game | undefined): game is TableGame {
  return game !== undefined && "tables" in game;
}

type Listing = Pick<Game, "name"> & Pick<GameSetup, "offered" | "knownBy" | "takesScores" | "example" | "conversion">;

/** The engine, playing one set of tables. */
export function tableGame({ name, ...listing }: Listing, tables: GameTables): TableGame {
  const rules = oncePer((draft: Draft) => new Rules(draft, tables));
  return {
    name,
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
      startChain: (draft) => (draft.manifest.rivals ? startChain(rules(draft)) : undefined),
      endOfTurn: (draft) => endOfTurn(rules(draft)),
      adjust: (draft, row, column, by) => adjust(rules(draft), row, column, by),
    },
    setup: {
      ...listing,
      source: tables.source,
      guide: tables.guide,
      features: tables.features,
      layouts: (given) => gameLayouts(tables, given),
      settings: (given) => gameSettings(tables, given),
      columnFormats: (draft, table) => looksIn(rules(draft), table),
      requirements: (draft) => requirementsOf(rules(draft)),
    },
    view: {
      money: tables.money,
      tiers: (draft) => rules(draft).tiers(),
      outcomes: (draft) => rules(draft).outcomes().all,
      forms: (draft) => [newRowForm(rules(draft), name)],
      profile: (draft, row) => profileOf(rules(draft), row),
      choices: (draft, actor) => choicesFor(rules(draft), actor),
      glance: (draft) => glanceAt(rules(draft)),
      adjustable: (roster) => roster.numberColumns(),
      publicFacts: (draft, row) => publicFactsOf(rules(draft), row),
      visibleAs: (draft, row) => ownersOf(rules(draft), row)[0],
    },
    cells: {
      refreshCopies: (draft) => refreshCopies(rules(draft)),
      rowChecks: (draft, row) => (row.table.name === CLOCKS ? clockChecks : organizationChecks)(rules(draft), row),
      ruleChecks: (draft) => ruleChecks(rules(draft)),
    },
  };
}
