import { total, unique } from "../common/lists.ts";
import { attempt, isRefusal, Refusal } from "../common/refusal.ts";
import { counted, percent, rounded, signed } from "../common/text.ts";
import { Budget } from "../dice/budget.ts";
import type { Game } from "../engine/game/game.ts";
import type { Choice } from "../engine/game/view.ts";
import { trialOrder } from "../engine/game/view.ts";
import type { Odds } from "../engine/resolve/prepared-roll.ts";
import { checkNotEnded } from "../engine/resolve/status.ts";
import { orderFrom } from "../engine/turn/given-orders.ts";
import type { Reader } from "../store/reader.ts";
import { single, type Value } from "../tables/arguments.ts";
import { isSameText } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { ACTED } from "../tables/layout.ts";
import { needRow, rowNames, withFormerNames } from "../tables/lookup.ts";
import type { Row } from "../tables/table.ts";
import { campaignWithRanges } from "./ranges.ts";

/** The odds budget for all options together, so that 500 heavy house rules still finish in time. */
const ODDS_STEPS = 2_000_000;
const MOST_TARGETS = 25;
const HEADERS = ["Action", "Tier", "Chance", "Expected gold", "Other expected changes", "Risks"];

function oddsCells({ success, stakes, outcomes, check }: Odds, choice: Choice, gold: string | undefined): Value[] {
  if (!stakes) return [success ?? (check ? "" : 1), "", "Too large to work out exactly", ""];
  const others = stakes.expected.filter(({ column, change }) => column !== gold && rounded(change, 2) !== 0);
  const partial = total(outcomes.filter(({ countsAs }) => countsAs === "Partial").map(({ chance }) => chance));
  const risks = [
    ...(partial > 0 ? [`Partial success: ${percent(partial)}`] : []),
    ...(stakes.loss > 0 ? [`Losing a score point: ${percent(stakes.loss)}`] : []),
    ...stakes.dangers.map(({ name, chance }) => `${name}: ${percent(chance)}`),
    ...unique(outcomes.flatMap(({ triggers = [] }) => triggers)).map((name) => `Could set off ${name}`),
    ...(choice.amount ? [`Not counting ${choice.amount.asks}`] : []),
  ];
  return [
    success ?? 1,
    rounded(stakes.expected.find(({ column }) => column === gold)?.change ?? 0),
    [
      ...others.map(({ column, change }) => `${column} ${signed(rounded(change, 2))}`),
      ...(stakes.changes ?? []).map(({ name, chance }) => (chance < 1 ? `${name}: ${percent(chance)}` : name)),
    ].join(", "),
    risks.join(", "),
  ];
}

/**
 * An action's rows. One barred by a score is omitted; one refused at every tier shows why, so that a fault cannot hide
 * it.
 */
function linesFor(draft: Draft, game: Game, actor: Row, choice: Choice, budget: Budget): Value[][] {
  const gold = game.view.money && actor.table.header(game.view.money);
  const aimed = choice.targets?.filter((name) => isSameText(name, actor.text("Target")));
  const targets = aimed?.length ? aimed : (choice.targets?.slice(0, MOST_TARGETS) ?? [undefined]);
  const tried = targets.flatMap((target) =>
    (choice.detail?.options ?? [undefined]).flatMap((detail) =>
      (choice.tiered ? game.view.tiers(draft).map(({ tier }) => tier) : [""]).map((tier) =>
        attempt((): Value[] => {
          const prepared = game.play.prepare(
            draft,
            actor,
            orderFrom(game, actor, trialOrder(choice, tier, detail, target)),
          );
          const name = `${choice.action}${detail ? ` (${detail})` : ""}${target ? ` on ${target}` : ""}`;
          return [name, tier, ...oddsCells(prepared.odds(budget), choice, gold)];
        }),
      ),
    ),
  );
  const lines = tried.filter((line): line is Value[] => !(line instanceof Refusal));
  const [first] = tried;
  const isBarredByScore = isRefusal(first, "barred") && first.blamed?.label !== actor.table.header(ACTED);
  const unlisted = Number(choice.targets?.length) - targets.length;
  if (unlisted > 0 && !aimed?.length)
    lines.push([choice.action, "", "", "", "", `${counted(unlisted, "more target")}: choose one in Target`]);
  return lines.length === 0 && first instanceof Refusal && !isBarredByScore
    ? [[choice.action, "", "", "", "", first.message]]
    : lines;
}

export function options(
  reader: Reader,
  organizations: unknown,
  actions: unknown,
  name: unknown,
  bonuses: unknown,
  turn: unknown,
): Value[][] {
  const { draft, game } = campaignWithRanges(
    reader,
    { Organizations: organizations, Actions: actions, Bonuses: bonuses },
    single(turn, "week"),
  );
  const actor = needRow(withFormerNames(rowNames([draft.table(game.actors)], "organization")), single(name, "name"));
  checkNotEnded(game.rules(draft), actor);

  const budget = new Budget(ODDS_STEPS);
  const all = game.view.choices(draft, actor);
  // Show plain checks only if the game has no other actions.
  const choices = all.every(({ minor }) => minor) ? all : all.filter(({ minor }) => !minor);
  return [HEADERS, ...choices.flatMap((choice) => linesFor(draft, game, actor, choice, budget))];
}
