import { remember } from "../../common/lists.ts";
import { unlessRefused } from "../../common/refusal.ts";
import { sentences } from "../../common/text.ts";
import type { Order } from "../../engine/resolve/orders.ts";
import type { PreparedRoll } from "../../engine/resolve/prepared-roll.ts";
import { described } from "../../engine/resolve/prepared-roll.ts";
import type { Draft } from "../../tables/draft.ts";
import { ACTED } from "../../tables/layout.ts";
import { findRows, needRow, type RowNames, rowNames } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import { spendCheck } from "./acted.ts";
import { checkAllowance } from "./allowance.ts";
import { throwDice } from "./dice.ts";
import { leadersOf, organizationOf, rating, sharePower } from "./member.ts";
import { gmModifier } from "./modifiers.ts";
import { MEMBERS, ORGANIZATIONS } from "./names.ts";
import { ATTACK_RESULTS, type AttackResult, attackResult, powerAfter } from "./outcomes.ts";
import { capOf, finalPowerOf, powerCells, powerOf, setPower } from "./rank.ts";
import {
  type Consequence,
  checkOf,
  countsAs,
  oddsOf,
  outcomeDistribution,
  readDiceOptions,
  remarksOn,
} from "./roll.ts";

const STORIES: Record<AttackResult, string> = {
  "Decisive success": "Their followers change sides",
  Success: "The blow tells",
  Failure: "They hold their ground",
  Backfire: "The scheme rebounds on its maker",
};

/** The row that loses Power: the named member, an organization's leader, or a leaderless organization. */
interface Target {
  row: Row;
  power: number;
  cells: [Row, string][];
  lowerTo(power: number): void;
}

export function targetNames(draft: Draft): RowNames {
  return rowNames([draft.table(MEMBERS), draft.table(ORGANIZATIONS)], "member or organization");
}

/** Everyone whose Power the member does not share, each under a name that fits no other row. */
export function targetsFor(draft: Draft, member: Row): string[] {
  const names = targetNames(draft);
  const written = member.text("Detail");
  const [aimedAt, namesake] = findRows(names, written);
  const nameOf = (row: Row): string => {
    // Keep the spelling of a waiting order, so that the sidebar shows its target as chosen.
    if (row === aimedAt && !namesake) return written;
    return findRows(names, row.name).length > 1 ? row.label : row.name;
  };
  const isRival = (row: Row): boolean => {
    const [attacked = row] = row.table === member.table ? [] : leadersOf(draft, row);
    return attacked.table !== member.table || !sharePower(member, attacked);
  };
  // A faulty row stays in the list, so that choosing it shows the fault.
  const rows = [...draft.table(MEMBERS).rows, ...draft.table(ORGANIZATIONS).rows];
  return rows.filter((row) => unlessRefused(() => isRival(row)) !== false).map(nameOf);
}

function targetOf(draft: Draft, named: Row): Target {
  const row = named.table.name === ORGANIZATIONS ? (leadersOf(draft, named)[0] ?? named) : named;
  if (row.table.name === MEMBERS) {
    return {
      row,
      power: powerOf(draft, row),
      cells: powerCells(draft, row),
      lowerTo: (to) => setPower(draft, row, to),
    };
  }
  const power = finalPowerOf(draft, row);
  return { row, power, cells: [[row, "Final Power"]], lowerTo: (to) => row.shift("Final Power", power, to) };
}

/** Lowers the target's Power first, so that attacking one's own leader or master lowers the attacker's cap. */
function strike(draft: Draft, member: Row, target: Target, result: AttackResult): void {
  const change = ATTACK_RESULTS[result];
  target.lowerTo(powerAfter(target.power, change.target));
  setPower(draft, member, powerAfter(powerOf(draft, member), change.attacker, capOf(draft, member)));
}

export function prepareAttack(draft: Draft, member: Row, order: Order): PreparedRoll {
  checkAllowance(draft, member, "Attack", { action: order("Action"), modifier: order("Modifier") });
  const named = needRow(targetNames(draft), order("Detail").labelled("Target"));
  const target = targetOf(draft, named);
  if (target.row.table === member.table && sharePower(member, target.row)) {
    order("Detail").reject(`whose Power ${member.name} shares: choose another target.`);
  }
  const power = powerOf(draft, member);
  const attributes = [rating(member, "Attribute rating"), rating(target.row, "Attribute rating")] as const;
  const contest = {
    dice: readDiceOptions(order),
    modifiers: [{ label: "Power", value: power }, ...gmModifier(order("Modifier"))],
    difficulty: target.power,
    against: "Power",
  };

  const consequences = new Map<AttackResult, Consequence>();
  const consequenceOf = (name: AttackResult): Consequence =>
    remember(consequences, name, () =>
      draft.supposing(() => {
        strike(draft, member, target, name);
        const fallen = targetOf(draft, named).power;
        return { name, changes: { Power: powerOf(draft, member) - power, "Target's Power": fallen - target.power } };
      }),
    );
  // Dry run, so that an invalid cell refuses before any dice are rolled.
  consequenceOf("Decisive success");

  return {
    action: "Attack",
    target: named,
    about: [target.row, organizationOf(draft, member)],
    reads: [
      [member, "Power"],
      [target.row, target.row.table.name === MEMBERS ? "Power" : "Final Power"],
    ],
    touches: [...powerCells(draft, member), ...target.cells, [member, ACTED]],
    odds: () =>
      oddsOf(contest, outcomeDistribution(contest), (outcome) => consequenceOf(attackResult(outcome, ...attributes))),
    roll(recorder) {
      const { result, flag } = throwDice(recorder, contest.dice);
      const { outcome, ...check } = checkOf(contest, result);
      const name = attackResult(outcome, ...attributes);
      strike(draft, member, target, name);
      const story = sentences(`Outcome ${outcome} against ${named.name}`);
      return described({
        action: "Attack",
        outcome: name,
        countsAs: countsAs(outcome),
        check,
        story,
        telling: { stories: [[STORIES[name]]] },
        remarks: remarksOn(contest, [flag]),
      });
    },
    always: () => spendCheck(draft, member, "Attack"),
  };
}
