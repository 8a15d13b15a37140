// How often a row may act in a turn. The counts are kept in its Acted cell, so that no roll has to search the Log.

import { oncePer } from "../../common/refusal.ts";
import { counted, nameKey, oncePerText, tidy } from "../../common/text.ts";
import type { Field } from "../../tables/field.ts";
import { ACTED } from "../../tables/layout.ts";
import type { Row } from "../../tables/table.ts";
import { parseTurnRecord, type TurnRecord, turnRecordText } from "../language/acted.ts";
import type { GameTables } from "./game-tables.ts";
import type { Rule } from "./rule.ts";
import type { Rules } from "./rules.ts";

/** The label of the setting, such as `Actions per week`. */
export function allowanceSetting({ settings }: GameTables): string {
  return `Actions per ${settings["Turn name"].toLowerCase()}`;
}

/** Nothing if no limit is set. */
export const allowanceOf = oncePer((rules: Rules) => rules.draft.setting(allowanceSetting(rules.tables)).whole(0));

/** By text, since most rows' cells are alike. */
const recordIn = oncePerText((text) => parseTurnRecord(tidy(text)));
const parseActed = (field: Field): TurnRecord | undefined => recordIn(field.lines());

function thisTurn({ turn }: Rules, actor: Row): TurnRecord {
  const record = actor.read(ACTED, parseActed);
  return record?.turn === turn ? record : { turn, actions: 0, isNew: false, limited: [] };
}

function timesTaken({ limited }: TurnRecord, { name }: Rule): number {
  return limited.find(([action]) => nameKey(action) === nameKey(name))?.[1] ?? 0;
}

export function actionsThisTurn(rules: Rules, actor: Row): number {
  return thisTurn(rules, actor).actions;
}

/** What Acted holds for a row that a rule makes now. */
export function newRowMark({ turn, turnName }: Rules): string {
  return turnRecordText({ turn, actions: 0, isNew: true, limited: [] }, turnName);
}

/** Whether a rule made the row in this turn. */
export function isNew(rules: Rules, row: Row): boolean {
  const cell = row.value(ACTED);
  const record = typeof cell === "string" && cell.startsWith("New") ? recordIn(cell) : undefined;
  return record?.isNew === true && record.turn === rules.turn;
}

export function checkAllowance(rules: Rules, actor: Row, rule: Rule): void {
  const record = thisTurn(rules, actor);
  const bar = (reason: (turn: string) => string): never => {
    const turn = rules.turnName.toLowerCase();
    return actor.field(ACTED).refuse(`${reason(turn)}: wait for next ${turn}.`, "barred");
  };
  if (record.isNew) bar((turn) => `shows that it is new this ${turn}`);
  if (record.actions >= Number(allowanceOf(rules)))
    bar((turn) => `shows ${counted(record.actions, "action")} this ${turn}, which is the limit`);
  if (rule.perTurn === undefined) return;
  const times = timesTaken(record, rule);
  if (times >= rule.perTurn)
    bar((turn) => `shows ${rule.name} ${times === 1 ? "once" : `${times} times`} this ${turn}, which is its limit`);
}

export function countAction(rules: Rules, actor: Row, rule: Rule): void {
  const record = thisTurn(rules, actor);
  const limited: TurnRecord["limited"] =
    rule.perTurn === undefined
      ? record.limited
      : [
          ...record.limited.filter(([action]) => nameKey(action) !== nameKey(rule.name)),
          [rule.name, timesTaken(record, rule) + 1],
        ];
  actor.set(
    ACTED,
    turnRecordText({ turn: record.turn, actions: record.actions + 1, isNew: record.isNew, limited }, rules.turnName),
  );
}
