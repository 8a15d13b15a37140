import { headerKey, isSameHeader } from "../../tables/headers.ts";
import { ACTED } from "../../tables/layout.ts";
import type { Row } from "../../tables/table.ts";
import {
  CLOCKS,
  CONDITIONS,
  ORGANIZATIONS,
  PLAN,
  RULE_HEADERS,
  TEMPLATES,
  TRIGGERED,
  TRIGGERS,
} from "../language/known-names.ts";

/** How a cell of a table game holds the names of scores, actions, outcomes, triggers and the turn. */
export type CellKind =
  /** Text in the rules language. In `dice`, Total and the like are the roll's. An `effect` may include an outcome. */
  | "rule"
  | "dice"
  | "effect"
  /** A header as it is, whatever is in it, or else a path such as `Owner's Force`. */
  | "score"
  | "plan"
  | "conditions"
  | "triggered"
  | "acted"
  /** Names, or a test. */
  | "who"
  /** A list of headers, and one of scores and actions. */
  | "columns"
  | "subjects"
  /** The whole cell is one name: an action or a plain check; a row, a score or a template; an outcome. */
  | "order"
  | "detail"
  | "outcome";

const KINDS: Record<string, Record<string, CellKind>> = {
  [ORGANIZATIONS]: {
    Action: "order",
    Detail: "detail",
    [CONDITIONS]: "conditions",
    [PLAN]: "plan",
    [TRIGGERED]: "triggered",
    [ACTED]: "acted",
  },
  Actions: { Score: "score", Dice: "dice", Against: "dice", Needs: "rule" },
  Events: { Score: "score" },
  Bonuses: { Who: "who", "Applies to": "subjects", Bonus: "rule" },
  Scores: { Lowest: "rule", Highest: "rule" },
  Outcomes: { When: "dice", "If blank": "outcome" },
  [TRIGGERS]: { Who: "who", When: "rule", Do: "rule" },
  [CLOCKS]: { "Each turn": "rule", "When full": "rule" },
  [TEMPLATES]: { [CONDITIONS]: "conditions", [PLAN]: "plan", "Each turn": "rule", "When full": "rule" },
};
const SETTINGS: Record<string, CellKind> = {
  dice: "dice",
  rerollcost: "rule",
  alsoshown: "columns",
  eventsfor: "rule",
};

export const TABLES_WITH_NAMES = [...Object.keys(KINDS), "Settings"];

/** Nothing for prose, and for a GM's own columns. `isOutcome` says which other headers of Actions hold effects. */
export function cellKindOf(row: Row, column: string, isOutcome: (header: string) => boolean): CellKind | undefined {
  const { table } = row;
  if (table.name === "Settings") return column === "Value" ? SETTINGS[headerKey(row.name)] : undefined;
  const hasEffects = table.name === "Actions" || table.name === "Events";
  if (hasEffects && !RULE_HEADERS.includes(column))
    return table.owns(column) || isOutcome(table.header(column)) ? "effect" : undefined;
  if (table.name === TEMPLATES)
    return Object.entries(KINDS[TEMPLATES] ?? {}).find(([header]) => isSameHeader(header, column))?.[1];
  return table.owns(column) ? KINDS[table.name]?.[column] : undefined;
}
