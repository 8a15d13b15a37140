import { findLast, remember } from "../../common/lists.ts";
import { oncePer } from "../../common/refusal.ts";
import { nameKey, quote, tidy } from "../../common/text.ts";
import type { Amount } from "../../dice/amount.ts";
import type { Cell, Cells } from "../../tables/cell.ts";
import type { Field } from "../../tables/field.ts";
import type { Column } from "../../tables/layout.ts";
import type { Row } from "../../tables/table.ts";
import { actionNamed, plainCheckNamed } from "../model/actions.ts";
import { isRowName, rowNamedIn, rowsNamed } from "../model/owners.ts";
import type { Rule } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { readTier } from "../model/tiers.ts";
import { ORDER_NUMBERS } from "../resolve/actions.ts";
import { parseTests } from "./effects.ts";
import { PLAN } from "./known-names.ts";
import type { Term } from "./syntax.ts";
import { type Use, Vocabulary } from "./vocabulary.ts";

const EXAMPLE = "Recover if Reserves at most -2; Raid on one of Enemies or Steal on anyone";
/** What may follow a name. */
const BREAK = /$|\s*[;\n]|\s+(?:on|or|if|at tier|for|with)\s/gi;

/** One order of a plan. Its cells are as a GM would type them in the row. */
export interface PlannedOrder {
  cells: Cells;
  rule: Rule;
  on?: "anyone" | { row: Row } | { list: string };
}

/** One of its orders is taken, at even odds, if its tests hold. */
export interface PlanPart {
  text: string;
  orders: PlannedOrder[];
  tests: Amount<Term>[];
  /** Its tests are about the target, and so are asked of each. */
  testsTarget: boolean;
}

function matchesOf(pattern: RegExp, text: string): { start: number; end: number }[] {
  const places: { start: number; end: number }[] = [];
  text.replace(pattern, (found: string, start: number) => String(places.push({ start, end: start + found.length })));
  return places;
}

/** The longest start of a text that passes, and ends where a name can: `Search or Destroy` may be one action. */
function longestName(text: string, isName: (name: string) => unknown): { name: string; isKnown: boolean } {
  const names = matchesOf(BREAK, text).map(({ start }) => text.slice(0, start));
  const name = findLast(names, (each) => tidy(each) && isName(tidy(each)));
  return { name: name ?? names[0] ?? "", isKnown: name !== undefined };
}

class PlanReader {
  private rest: string;

  constructor(
    private readonly rules: Rules,
    private readonly field: Field,
  ) {
    this.rest = field.lines();
  }

  parts(): PlanPart[] {
    const parts: PlanPart[] = [];
    for (this.takes(/[\s;]*/); this.rest; this.takes(/[\s;]*/)) {
      const start = this.rest;
      const orders = [this.order()];
      while (this.takes(/ +or\s+/)) orders.push(this.order());
      const uses = new Set<Use>();
      const test = this.takes(/ +if\s+([^;\n]*)/)?.[1];
      const tests =
        test === undefined ? [] : parseTests(new Vocabulary(this.rules, this.part(test), uses, { values: [] }));
      if (!this.takes(/ *(?:$|[;\n])/))
        this.field.refuse(`has ${quote(tidy(this.rest))} where it needs a ; or its end: write it as in ${EXAMPLE}.`);
      const text = tidy(start.slice(0, start.length - this.rest.length)).replace(/ ?;$/, "");
      parts.push({ text, orders, tests, testsTarget: uses.has("Target") });
    }
    return parts;
  }

  private order(): PlannedOrder {
    const { rules } = this;
    const isAction = (name: string): unknown =>
      rules.draft.table("Actions").named(name)[0] ?? plainCheckNamed(rules, name);
    const cells: Record<string, Cell> = { Action: this.name(isAction), Tier: "", Detail: "", Amount: "", Target: "" };
    const rule = actionNamed(rules, this.part(String(cells.Action)));
    let on: PlannedOrder["on"];
    for (let word = this.modifierWord(); word; word = this.modifierWord()) {
      if (word === "on") on = this.aim();
      else cells[{ for: "Amount", with: "Detail" }[word] ?? "Tier"] = this.name(() => false);
    }
    if (rule.uses.has("Target") !== (on !== undefined)) {
      const cure = on
        ? "which takes no target: leave out its on"
        : `which needs a target: write ${rule.name} on anyone, on one of Enemies, or on a name`;
      this.field.refuse(`has ${rule.name}, ${cure}.`);
    }
    readTier(rules.tiers(), this.part(String(cells.Tier)));
    ORDER_NUMBERS.Amount(this.part(String(cells.Amount)));
    return { cells, rule, on };
  }

  private aim(): PlannedOrder["on"] {
    const { rules } = this;
    const name = this.name(isRowName(rules));
    if (rowsNamed(rules, name).length === 0) {
      if (/^any ?(one|body)$/i.test(name)) return "anyone";
      const [, header] = /^one of (.+)$/i.exec(name) ?? [];
      const list = rules.roster.column(header ?? name);
      if (list) return { list };
    }
    return { row: rowNamedIn(rules, this.part(name)) };
  }

  private modifierWord(): string | undefined {
    return this.takes(/ +(on|at tier|for|with)\s+/)?.[1]?.toLowerCase();
  }

  private name(isName: (name: string) => unknown): string {
    const { name } = longestName(this.rest, isName);
    this.rest = this.rest.slice(name.length);
    return tidy(name);
  }

  /** A piece of the cell, which refuses under the cell's address. */
  private part(text: string): Field {
    return this.field.holding(text);
  }

  private takes(pattern: RegExp): RegExpExecArray | undefined {
    const found = new RegExp(`^(?:${pattern.source})`, "i").exec(this.rest) ?? undefined;
    if (found) this.rest = this.rest.slice(found[0].length);
    return found;
  }
}

const readPlans = oncePer((_: Rules) => new Map<Cell, PlanPart[]>());

/** Many rows share a plan, so each text is read once. */
export function readPlan(rules: Rules, row: Row): PlanPart[] {
  const field = row.field(PLAN);
  return remember(readPlans(rules), field.raw, () => new PlanReader(rules, field).parts());
}

/** A name in a plan stands at the start of an order, or after `on`. */
export const renamedInPlan: NonNullable<Column["renamed"]> = (text, from, to, isName) => {
  const isOld = (name: string): boolean => nameKey(name) === nameKey(from);
  const starts = matchesOf(/^\s*|[;\n]\s*|\s(?:on|or)\s+/gi, text).map(({ end }) => end);
  let [result, done] = ["", 0];
  for (const start of starts) {
    const { name, isKnown } = longestName(text.slice(start), (each) => isOld(each) || isName(each));
    if (start < done || !isKnown) continue;
    result += text.slice(done, start) + (isOld(name) ? to : name);
    done = start + name.length;
  }
  return result + text.slice(done);
};
