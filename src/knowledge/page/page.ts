// One player's page, built from what they may know.

import { remember, unique } from "../../common/lists.ts";
import { attempt, Refusal, unlessRefused } from "../../common/refusal.ts";
import { type Game, rostersOf } from "../../engine/game/game.ts";
import { readTier } from "../../engine/model/tiers.ts";
import { turnNumber } from "../../engine/model/turn-number.ts";
import { gameOf, gamesIn } from "../../games/index.ts";
import type { Entry } from "../../log/entry.ts";
import type { Draft } from "../../tables/draft.ts";
import { looseField } from "../../tables/field.ts";
import { qualifiedLast } from "../../tables/identity.ts";
import { showsNotRolled, showsSacrificeRefused } from "../../tables/marks.ts";
import type { Row } from "../../tables/table.ts";
import { Audience } from "../audience.ts";
import { knownTo } from "../knowledge.ts";
import { storiesOf } from "../paragraphs.ts";
import { cellsKnownTo } from "./known-cells.ts";
import { lastRollOf } from "./last-roll.ts";
import { byLabel, OrderForm } from "./order-form.ts";
import { Prospects } from "./prospects.ts";
import { NEEDS_MENDING } from "./sentences.ts";
import { endedLast, shownRow } from "./shown-rows.ts";
import type { Actor, PlayerPage } from "./types.ts";

/** This turn and the two before it. */
const TURNS_OF_NEWS = 3;
/** Each row's list takes a hundred sets of odds or so, so the others' are worked out when they are asked for. */
const ROWS_WITH_OFFERS = 4;

export interface PageWanted {
  turnsOfNews?: number;
  /** The label of a row whose offers are needed. */
  row?: string;
}

function refusedIn(row: Row): Actor["refused"] {
  if (showsSacrificeRefused(row.value("Result"))) return "sacrifice";
  // With no order in the row, what was not rolled was the GM's: a plan, say.
  return row.text("Action") && showsNotRolled(row.value("Result")) ? "order" : undefined;
}

/** A campaign as the player of one row may know it. It refuses if the cells that say who is hidden cannot be relied on. */
export class PlayerView {
  readonly audience: Audience;
  readonly game: Game;
  /** For the GM alone: the first faulty cell that has stopped this player. */
  fault: string | undefined;
  /** The player's rows, by label. Their own comes first. */
  private readonly own: Map<string, Row>;
  private readonly prospects = new Map<Row, Prospects>();

  constructor(
    private readonly draft: Draft,
    entries: readonly Entry[],
    private readonly player: Row,
  ) {
    this.audience = new Audience(draft, entries, player);
    this.game = gameOf(draft, player.table.name) as Game;
    const own = this.rows().filter((row) => row !== player && this.audience.sight.accessTo(row) === "own");
    this.own = byLabel(this.audience, [player, ...endedLast(this.audience, own)]);
  }

  /** Nothing unless the row is the player's, and takes orders. */
  prospectsOf(label: string): Prospects | undefined {
    const { audience, game } = this;
    const row = this.own.get(label);
    if (row?.table.name !== game.actors) return undefined;
    const onFault = ({ message }: Refusal): void => {
      this.fault ??= message;
    };
    return remember(this.prospects, row, () => new Prospects(new OrderForm(audience, game, row), onFault));
  }

  page({ turnsOfNews = TURNS_OF_NEWS, row }: PageWanted = {}): PlayerPage {
    const { audience, draft, game } = this;
    const { sight } = audience;
    const [turn, tiers] = [turnNumber(draft, game), unlessRefused(() => game.view.tiers(draft)) ?? []];
    const usualTier = readTier(tiers, looseField("", "Tier", "Tier"))?.tier;
    const labels = [...this.own.keys()].filter((label) => this.prospectsOf(label));
    const withOffers = unique([...(row ? [row] : []), ...labels]).slice(0, ROWS_WITH_OFFERS);
    const others = this.rows().filter((each) => sight.accessTo(each) !== "own" && sight.listing(each));
    const shown = (rows: Map<string, Row>): PlayerPage["own"] =>
      [...rows].map(([label, each]) => shownRow(audience, each, label));
    return {
      player: this.player.name,
      turn,
      turnName: game.turnName(draft),
      tiers,
      usualTier,
      sacrificeCost: this.sacrificeCost(),
      own: shown(this.own),
      actors: labels.map((label) => this.actor(label, withOffers.includes(label), usualTier)),
      news: this.news(turnsOfNews),
      turnsOfNews: turn > turnsOfNews ? turnsOfNews : undefined,
      others: shown(byLabel(audience, endedLast(audience, others))),
    };
  }

  private rows(): Row[] {
    const { draft } = this;
    return gamesIn(draft.source).flatMap((game) =>
      qualifiedLast(draft, rostersOf(draft, game)).flatMap(({ rows }) => rows),
    );
  }

  private sacrificeCost(): string | undefined {
    const { audience, draft, game, player } = this;
    const cost = unlessRefused(() => game.play.reroll?.offer(draft)?.cost);
    if (!cost) return undefined;
    const isKnown = unlessRefused(() => game.players.knowsRerollCost?.(draft, player, cellsKnownTo(audience)));
    return isKnown && !audience.sight.hiddenNameIn(cost) ? cost : "something that is not known";
  }

  private actor(label: string, hasOffers: boolean, usualTier: number | undefined): Actor {
    const prospects = this.prospectsOf(label) as Prospects;
    const { form } = prospects;
    const refused = refusedIn(form.actor);
    // A fault in the rules must not keep the player from their numbers and news.
    const actor = attempt(() => ({
      order: form.waiting(),
      lastRoll: lastRollOf(form),
      offers: hasOffers ? prospects.offers(usualTier) : undefined,
    }));
    if (!(actor instanceof Refusal)) return { label, refused, ...actor };
    prospects.onFault(actor);
    return { label, refused, refusal: NEEDS_MENDING };
  }

  private news(turns: number): PlayerPage["news"] {
    const { audience, draft } = this;
    const current = new Map(gamesIn(draft.source).map((game) => [game.actors, turnNumber(draft, game)]));
    const isRecent = ({ during }: Entry): boolean =>
      during !== undefined && during.turn > Number(current.get(during.actors)) - turns;
    return storiesOf(knownTo(audience, isRecent).known)
      .filter(({ organizations, clocks, rumours }) => organizations.length + clocks.length + rumours.length > 0)
      .reverse();
  }
}
