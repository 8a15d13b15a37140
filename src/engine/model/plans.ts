import { nonEmpty } from "../../common/lists.ts";
import { nearest } from "../../common/nearest.ts";
import { attempt, isRefusal, oncePer, orRefuse, unlessRefused } from "../../common/refusal.ts";
import { listed, nameKey, quote } from "../../common/text.ts";
import type { Amount } from "../../dice/amount.ts";
import { namesIn } from "../../dice/amount.ts";
import type { Cell, Cells } from "../../tables/cell.ts";
import type { Field } from "../../tables/field.ts";
import { needRow } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import { refuseColumn } from "../language/columns.ts";
import { PLAN } from "../language/known-names.ts";
import { rewordedPlans } from "../language/plan-rewordings.ts";
import type { OrderSyntax } from "../language/plans.ts";
import { parsePlan, parsePreference } from "../language/plans.ts";
import { readsTarget } from "../language/refs.ts";
import type { Term } from "../language/syntax.ts";
import { parseTests } from "../language/tests.ts";
import type { Use } from "../language/vocabulary.ts";
import { usesOrder, Vocabulary } from "../language/vocabulary.ts";
import { actionNamed, isActionName } from "./actions.ts";
import { type Aim, readAim, targetColumn } from "./aims.ts";
import { listedDetails } from "./columns-read.ts";
import { isOrWasTargetName, templateNames } from "./names.ts";
import { ORDER_NUMBERS } from "./order-numbers.ts";
import type { Rule } from "./rule.ts";
import type { Rules } from "./rules.ts";
import { listedScores, scoreHeaders } from "./scores.ts";
import { readTier } from "./tiers.ts";

/** One order of a plan. */
export interface PlannedOrder {
  rule: Rule;
  /** The rule without anything that depends on the target, to be checked once before any target is tried. */
  untargeted: Rule;
  /** The rest of the order, as a GM would type it in the row. */
  cells: Cells;
  on?: Aim;
  /** If the plan gives no Detail and the rule lists some, these are tried at even odds. */
  details?: readonly string[];
}

/** If its tests hold, one of its allowed orders is taken, at even odds. */
export interface PlanPart {
  text: string;
  orders: (PlannedOrder | typeof NOTHING)[];
  tests: Amount<Term>[];
  /** Its tests read the target or the Detail, so they are checked for each that is tried. */
  testsOrder: boolean;
}

/** The order to wait, as in `Steal on anyone or nothing`. */
export const NOTHING = "nothing";

function testsDetail(test: Amount<Term>): boolean {
  return namesIn(test).some(({ kind }) => kind === "detail");
}

/** Refuses a Detail or Amount that the action never reads, since it is surely meant as something else. */
function checkAllIsRead(rules: Rules, rule: Rule, field: Field, { target, detail, amount }: OrderSyntax): void {
  const uses = ["Detail", "Detail in a story", "Detail as text", "Template"] as const;
  const readsDetail = rule.asksFor.Detail || uses.some((use) => rule.uses.has(use)) || rule.needs.some(testsDetail);
  // It names no column, or it would have been read as a preference.
  const preferred = detail && target && parsePreference(detail.text)?.header;
  const headers = rules.roster.numberColumns().map((column) => rules.roster.header(column));
  if (preferred && !targetColumn(rules, preferred) && (!readsDetail || nearest(preferred, headers)))
    refuseColumn(rules.roster, preferred, field);
  if (detail && !readsDetail)
    field.refuse(
      `has ${quote(`with ${detail.text}`)}, but ${rule.name} takes no Detail: leave it out, or end with a test, as in ${rule.name} ${rule.uses.has("Target") ? "on anyone if Target's" : "if"} ${scoreHeaders(rules)[0] ?? "Gold"} below 3.`,
    );
  if (amount && !rule.asksFor.Amount && !rule.uses.has("Amount"))
    field.refuse(`has ${quote(`for ${amount.text}`)}, but ${rule.name} takes no Amount: leave it out.`);
}

/** The Details that the rule allows, if it lists them. Refuses a plan whose own is not among them. */
function readDetails(rules: Rules, rule: Rule, given: Field): readonly string[] | undefined {
  const options = listedDetails(rule);
  if (given.blank) {
    const templates = rule.uses.has("Template") ? rules.templates?.rows.map(({ name }) => name) : undefined;
    return nonEmpty(options) ?? templates;
  }
  if (rule.uses.has("Template")) needRow(templateNames(rules), given);
  const meaning = (name: string): string => nameKey(rules.roster.column(name) ?? name);
  if (options.length > 0 && !options.some((option) => meaning(option) === meaning(given.text())))
    given.refuse(
      `has ${quote(`with ${given.text()}`)}, but ${rule.name} needs ${listed(options, "or")}: name one of them.`,
    );
  return undefined;
}

/** Nothing for an order that is aimed at a deleted row. */
function readOrder(rules: Rules, field: Field, syntax: OrderSyntax): PlanPart["orders"][number] | undefined {
  const { action, tier, amount, detail } = syntax;
  const isAlone = Object.keys(syntax).length === 1;
  if (isAlone && nameKey(action.text) === NOTHING && !isActionName(rules, NOTHING)) return NOTHING;
  const rule = actionNamed(rules, field.holding(action.text));
  if (syntax.repeated)
    field.refuse(`has ${quote(syntax.repeated)} twice in one order: put or, or ;, between two orders.`);
  const on = readAim(rules, field, rule, syntax);
  if (rule.uses.has("Target") !== (on !== undefined)) {
    const cure = on
      ? "which takes no target: leave out its on"
      : `which needs a target: write ${rule.name} on anyone, on one of Enemies, or on a name`;
    field.refuse(`has ${rule.name}, ${cure}.`);
  }
  const cells = { Action: action.text, Tier: tier?.text ?? "", Detail: detail?.text ?? "", Amount: amount?.text ?? "" };
  readTier(rules.tiers(), field.holding(cells.Tier).labelled("its tier"));
  ORDER_NUMBERS.Amount(field.holding(cells.Amount).labelled("its amount"));
  checkAllIsRead(rules, rule, field, syntax);
  const details = readDetails(rules, rule, field.holding(cells.Detail));
  if (on === "gone") return undefined;
  const untargeted = {
    ...rule,
    uses: new Set([...rule.uses].filter((use) => use !== "Target")),
    needs: rule.needs.filter((need) => !readsTarget(need)),
  };
  return { rule, untargeted, cells, on, details };
}

function readParts(rules: Rules, field: Field): PlanPart[] {
  const words = {
    isAction: (text: string) => isActionName(rules, text),
    isRow: (text: string) => isOrWasTargetName(rules, text),
    isColumn: (text: string) => targetColumn(rules, text) !== undefined,
    isTemplate: (text: string) => Boolean(rules.templates?.named(text).length),
  };
  return parsePlan(field.lines(), words).map(({ text, orders, test }) => {
    const planned = orders.flatMap((order) => readOrder(rules, field, order) ?? []);
    const uses = new Set<Use>();
    const tests = test ? parseTests(new Vocabulary(rules, field.holding(test.text), uses, { values: [] })) : [];
    const hasChoice = planned.some((order) => order !== NOTHING && order.details);
    return { text, orders: planned, tests, testsOrder: usesOrder(uses) || (hasChoice && tests.some(testsDetail)) };
  });
}

/** A refusal shows the nearest plan that works, if one does. */
function readPlan(rules: Rules, field: Field): PlanPart[] {
  const parts = attempt(() => readParts(rules, field));
  if (!isRefusal(parts, "invalid") || parts.blamed?.where !== field.where) return orRefuse(parts);
  const text = String(unlessRefused(() => field.lines()) ?? "");
  const health = listedScores(rules).find(({ atLowest }) => atLowest === "Ends");
  const readable = rewordedPlans(
    text,
    health ? rules.roster.header(health.column) : String(scoreHeaders(rules)[0]),
  ).find((each) => unlessRefused(() => readParts(rules, field.holding(each))));
  return readable ? field.reject(`which Guildsheet cannot read: write ${readable}.`) : orRefuse<PlanPart[]>(parts);
}

/** By text, since many rows share a plan. */
const plansOf = oncePer((_: Rules) => new Map<Cell, PlanPart[]>());

/** A table's list of rows is replaced whenever one is made, so it is a safe key. */
const madeAmong = oncePer((rows: readonly Row[]) => rows.filter((row) => row.stored(row.table.layout.key) === ""));

/** Whether a text names a row that a rule has made in this draft. Such a row may yet be rolled back. */
function namesMadeRow(rules: Rules, text: string): boolean {
  const lists = [() => rules.roster.rows, () => rules.clocks?.rows].map((list) => unlessRefused(list) ?? []);
  return lists.some((rows) => madeAmong(rows).some(({ name }) => nameKey(text).includes(nameKey(name))));
}

export function planIn(rules: Rules, field: Field): PlanPart[] {
  const plans = plansOf(rules);
  const cached = plans.get(field.raw);
  if (cached) return cached;
  const parts = readPlan(rules, field);
  if (!namesMadeRow(rules, field.lines())) plans.set(field.raw, parts);
  return parts;
}

export function planOf(rules: Rules, row: Row): PlanPart[] {
  return planIn(rules, row.field(PLAN));
}
