// Which orders one of a player's rows may be given, and how they are written in its cells.

import { findLast, groupBy, once } from "../../common/lists.ts";
import { refuse, unlessRefused } from "../../common/refusal.ts";
import { grouped, tidy } from "../../common/text.ts";
import type { Game } from "../../engine/game/game.ts";
import type { Choice } from "../../engine/game/view.ts";
import { TEMPLATES } from "../../engine/language/known-names.ts";
import { namesSecretTemplate } from "../../engine/model/templates.ts";
import { readTier } from "../../engine/model/tiers.ts";
import { asksForSacrifice, IF_IT_FAILS } from "../../engine/resolve/checkboxes.ts";
import { oneRollColumns, orderColumns } from "../../engine/resolve/orders.ts";
import { type Cell, type Cells, isEmpty, isSameText } from "../../tables/cell.ts";
import { looseField, numberIn } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import type { Audience } from "../audience.ts";
import { cellsKnownTo } from "./known-cells.ts";
import { NOT_ON_OFFER } from "./sentences.ts";
import type { Actor, PlayerOrder } from "./types.ts";

/** The cells in which the GM sets the terms of a row's next roll. */
export const GM_TERMS = ["DC", "Modifier", "Die"];

/** An action as one player knows it. */
export interface KnownChoice extends Omit<Choice, "targets"> {
  /** By the label that the player knows them by. */
  targets?: Map<string, Row>;
}

export class OrderForm {
  readonly choices = once(() => {
    const { draft, sight } = this.audience;
    const all = this.game.view.choices(draft, this.actor).filter(({ action }) => !sight.hiddenNameIn(action));
    const actions = all.filter(({ minor }) => !minor);
    // A game with no actions is played by plain checks.
    return (actions.length > 0 ? actions : all).map((choice) => this.knownChoice(choice));
  });

  constructor(
    readonly audience: Audience,
    readonly game: Game,
    readonly actor: Row,
  ) {}

  /** The checkbox that a player may tick to spend something on one roll, in a game that has one. */
  get boostColumn(): string | undefined {
    const { table } = this.actor;
    return oneRollColumns(table).find((column) => table.ours(column)?.kind === "tick");
  }

  choiceOf(action: string): KnownChoice | undefined {
    return this.choices().find((each) => each.action === action);
  }

  /** The order's cells, with blanks for the parts that it leaves out. Refuses whatever was not offered. */
  cellsFor({ action, tier, target, detail = "", amount, boost, sacrificeIfItFails }: PlayerOrder): Cells {
    const { table } = this.actor;
    const choice = this.choiceOf(action) ?? refuse(NOT_ON_OFFER, "for a player");
    const aim = choice.targets && this.targetCell(choice.targets, target);
    const isOffered =
      (tier === undefined || (choice.tiered && tier <= this.game.view.tiers(this.audience.draft).length)) &&
      (target === undefined || choice.targets) &&
      (!detail || (choice.detail && (choice.detail.options?.includes(detail) ?? true))) &&
      (amount === undefined || choice.amount) &&
      (!boost || choice.extras.includes(String(this.boostColumn))) &&
      (!sacrificeIfItFails || this.maySacrifice(choice));
    if (!isOffered) refuse(NOT_ON_OFFER, "for a player");
    if (unlessRefused(() => looseField(detail, "Detail", "Detail").text()) === undefined)
      refuse("That would look like an error in the GM's sheet: add a word to it.", "for a player");
    const cells = {
      Action: action,
      Target: aim ?? "",
      Tier: tier ?? "",
      // A roster with no Target column keeps an order's target in Detail.
      Detail: (!table.owns("Target") && aim) || tidy(detail),
      Amount: amount ?? "",
      ...(this.boostColumn && { [this.boostColumn]: boost ?? false }),
      Sacrifice: sacrificeIfItFails ? IF_IT_FAILS : false,
    };
    return Object.fromEntries(Object.entries(cells).filter(([column]) => table.owns(column)));
  }

  /** What to ask for, if the order cannot be given without it. */
  missingPrompt({ action, detail, amount }: PlayerOrder): string | undefined {
    const choice = this.choiceOf(action);
    if (choice?.detail?.options && !detail) return choice.detail.asks;
    return amount === undefined ? choice?.amount?.asks : undefined;
  }

  maySacrifice({ extras }: KnownChoice): boolean {
    const isRolled = extras.includes("Die");
    return (
      isRolled && this.actor.table.owns("Sacrifice") && this.game.play.reroll?.offer(this.audience.draft) !== undefined
    );
  }

  /** Whether these cells are the row's waiting order, apart from a boost and a sacrifice. */
  isWaiting(cells: Cells): boolean {
    const { actor } = this;
    const same = (column: string, cell: Cell): boolean =>
      column === "Tier"
        ? this.tierIn(cell) === this.tierIn(actor.value(column))
        : isSameText(cell, actor.value(column));
    return orderColumns(actor.table).every((column) => same(column, cells[column] ?? ""));
  }

  /**
   * The GM's cells that go when the waiting order is changed to `cells`, or withdrawn. A penalty stays, or changing an
   * order and changing it back would shake that off.
   */
  termsLostBy(cells?: Cells): string[] {
    const { actor } = this;
    if (!actor.text("Action") || (cells && this.isWaiting(cells))) return [];
    const isPenalty = (column: string): boolean => column === "Modifier" && Number(numberIn(actor.value(column))) < 0;
    return [
      ...this.termsSet().filter((column) => !isPenalty(column)),
      ...(actor.table.owns("Repeat") ? ["Repeat"] : []),
    ];
  }

  /** The GM's cells that hold something for the row's next roll. */
  termsSet(): string[] {
    const { actor } = this;
    return oneRollColumns(actor.table).filter((column) => GM_TERMS.includes(column) && !isEmpty(actor.value(column)));
  }

  /** The row's waiting order. The GM may have typed it, so it can name what is hidden. */
  waiting(): Actor["order"] {
    const { actor, audience } = this;
    const text = (column: string): string => (actor.table.owns(column) ? actor.text(column) : "");
    if (!text("Action")) return undefined;
    const choice = this.choices().find(({ action, alias = action }) =>
      [action, alias].some((name) => isSameText(name, text("Action"))),
    );
    if (!choice) return { text: "An order that the GM has written" };
    const isAimedByDetail = choice.targets && !text("Target");
    const aim = text(isAimedByDetail ? "Detail" : "Target");
    const isAim = (row: Row): boolean => isSameText(row.name, aim) || isSameText(row.label, aim);
    const detail = choice.detail && !isAimedByDetail ? text("Detail") : "";
    const isSecret = namesSecretTemplate(audience.draft.optional(TEMPLATES), detail);
    const isKnown =
      audience.playersWords.areInDetail(actor, detail) || !(isSecret || audience.sight.hiddenNameIn(detail));
    const parts = {
      action: choice.action,
      tier: choice.tiered ? this.tierIn(text("Tier")) : undefined,
      target: findLast([...(choice.targets ?? [])], ([, row]) => isAim(row))?.[0],
      detail: isKnown ? detail : "",
      amount: choice.amount && numberIn(text("Amount")),
      boost: this.boostColumn !== undefined && actor.value(this.boostColumn) === true,
      sacrificeIfItFails: asksForSacrifice(actor),
    };
    return { text: this.textOf({ ...parts, target: parts.target ?? (choice.targets && "someone") }), parts };
  }

  /** `Raid on Oak (the docks), tier 3, with a sacrifice if it fails` */
  textOf({ action, tier, target, detail, amount, boost, sacrificeIfItFails }: PlayerOrder): string {
    const isDifficulty = this.choiceOf(action)?.amount?.isDifficulty;
    return [
      `${action}${target ? ` on ${target}` : ""}${detail ? ` (${detail})` : ""}`,
      tier && `tier ${tier}`,
      amount !== undefined && `${isDifficulty ? "difficulty" : "amount"} ${grouped(amount)}`,
      boost && `with ${this.boostColumn}`,
      sacrificeIfItFails && "with a sacrifice if it fails",
    ]
      .filter(Boolean)
      .join(", ");
  }

  private tierIn(cell: Cell): number | undefined {
    const tiers = this.game.view.tiers(this.audience.draft);
    return unlessRefused(() => readTier(tiers, looseField(cell, "Tier", "Tier"))?.tier);
  }

  private targetCell(targets: Map<string, Row>, label: string | undefined): string {
    if (label === undefined) refuse("Choose a target first.", "for a player");
    return (targets.get(label) ?? refuse(NOT_ON_OFFER, "for a player")).label;
  }

  private knownChoice(choice: Choice): KnownChoice {
    const { audience, actor, game } = this;
    const { draft, sight, columns } = audience;
    const { action, description, tiered, detail, amount } = choice;
    const vetted = (text: string, otherwise: string): string => (sight.hiddenNameIn(text) ? otherwise : text);
    const isKnownOption = (option: string): boolean => {
      const column = actor.table.headed(option);
      return !sight.hiddenNameIn(option) && (column === undefined || columns.has(actor.table, column));
    };
    const isNamed = (row: Row): boolean => sight.accessTo(row) !== "nothing";
    const known = cellsKnownTo(audience);
    const named = choice.targets && game.players.targets(draft, actor, action, known).filter(isNamed);
    const rows = detail?.options && game.players.rowsInDetail?.(draft, actor, action, known)?.filter(isNamed);
    const listed = detail?.options && (game.players.detailsOnOffer?.(draft, actor, action, known) ?? detail.options);
    const options = rows?.map(({ name }) => name) ?? listed?.filter(isKnownOption);
    return {
      ...choice,
      description: vetted(description, ""),
      tiered: tiered && actor.table.owns("Tier"),
      targets: named && byLabel(audience, named),
      detail: detail && { asks: vetted(detail.asks, "the detail"), options },
      amount: amount && { ...amount, asks: vetted(amount.asks, "the amount") },
    };
  }
}

/** Namesakes whose organizations are hidden are numbered, by their IDs so that sorting does not swap them. */
export function byLabel(audience: Audience, rows: readonly Row[]): Map<string, Row> {
  const labelled = [...groupBy(rows, (row) => audience.labelOf(row))].flatMap(([label, namesakes]) =>
    namesakes
      .sort((a, b) => (a.id < b.id ? -1 : 1))
      .map((row, n) => [n > 0 ? `${label} (${n + 1})` : label, row] as const),
  );
  return new Map(labelled);
}
