import { last, remember } from "../../common/lists.ts";
import { attempt, orRefuse, Refusal, refusalsOf } from "../../common/refusal.ts";
import { sentences } from "../../common/text.ts";
import type { Cells } from "../../tables/cell.ts";
import { checkName } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import { OWNER, PLAN, TEMPLATES } from "../language/known-names.ts";
import { actionsThisTurn } from "../model/allowance.ts";
import { ownersOf } from "../model/owners.ts";
import type { PlannedOrder, PlanPart } from "../model/plans.ts";
import { NOTHING, planOf } from "../model/plans.ts";
import type { Rules } from "../model/rules.ts";
import { checkMayTake, prepareParsedOrder } from "../resolve/actions.ts";
import { Bindings } from "../resolve/bindings.ts";
import { bindOrder } from "../resolve/needs.ts";
import type { Order } from "../resolve/orders.ts";
import type { ParsedOrder } from "../resolve/parsed-order.ts";
import { parseOrder } from "../resolve/parsed-order.ts";
import type { PreparedRoll } from "../resolve/prepared-roll.ts";
import { endingOf } from "../resolve/status.ts";
import { mayBeTarget, targetIn } from "../resolve/targets.ts";
import { isBlamedOn, rowBlamed } from "./blame.ts";
import { Candidates, passes } from "./candidates.ts";
import type { Draw } from "./draw.ts";
import { mixed, ranked } from "./draw.ts";
import type { Step } from "./step.ts";
import { refusedStep } from "./step.ts";
import { checkAddressable, checkChangeable } from "./writable.ts";

const WHY = "by its plan";

interface ChosenOrder {
  order: Order;
  prepared: PreparedRoll;
}

/** An order that is ready to roll, a choice to wait, or why the order is not allowed. */
type Choice = ChosenOrder | { order?: undefined } | string;

/** Whether the rules forbid an order. Any other refusal is a faulty cell. */
function isForbidden({ code }: Refusal): boolean {
  return code === "barred" || code === "unmet";
}

function orWhyNot<T>(check: () => T): T | string {
  const result = attempt(check);
  return result instanceof Refusal && isForbidden(result) ? result.message : orRefuse(result);
}

/** Whether two organizations have the same top owner. */
function isOnSameSide(rules: Rules, a: Row, b: Row): boolean {
  const side = (row: Row): Row => last(ownersOf(rules, row)) ?? row;
  return a.table === b.table && side(a) === side(b);
}

function plannedOrder(actor: Row, cells: Cells, target?: Row): Order {
  const field = actor.field(PLAN);
  return (column) => {
    const given = column === "Target" ? (target?.name ?? "") : cells[column];
    return given === undefined ? actor.fieldIfOurs(column) : field.holding(given);
  };
}

/** Follows the plans of one turn. */
class Planner {
  /** The faulty cells for which a target or template was passed over, by message, with the row that they belong to. */
  readonly passedOver = new Map<string, { row?: Row; refusal: Refusal; failure: string }>();
  private readonly candidates = new Map<PlannedOrder, Candidates>();

  constructor(
    private readonly rules: Rules,
    private readonly draw: Draw,
  ) {}

  /** The step for the first part of a row's plan that is allowed. */
  follow(actor: Row): Step | undefined {
    const { rules } = this;
    if (actor.field(PLAN).blank || endingOf(rules, actor) || actionsThisTurn(rules, actor) > 0) return undefined;
    const reasons: [PlanPart, string][] = [];
    let seed = this.draw.seedOf(actor);
    for (const part of planOf(rules, actor)) {
      seed = mixed(seed, 0);
      const choice = this.tryPart(actor, part, seed);
      if (typeof choice === "string") reasons.push([part, choice]);
      else if (!choice.order) return this.waiting(actor, `${WHY}: ${part.text}`);
      else {
        const { order, prepared } = choice;
        return { kind: "roll", actor, why: `${WHY}: ${part.text}`, order, isPlanned: true, prepare: () => prepared };
      }
    }
    const why = reasons.map(([{ text }, reason]) => `${text}: ${reason}`);
    return this.waiting(actor, sentences("since no part of its plan is allowed", ...why));
  }

  private waiting(actor: Row, why: string): Step {
    const { turnName, turn } = this.rules;
    return refusedStep(
      "roll",
      actor,
      WHY,
      new Refusal(sentences(`Waits in ${turnName.toLowerCase()} ${turn}, ${why}`), "idle"),
    );
  }

  private tryPart(actor: Row, part: PlanPart, seed: number): Choice {
    const { orders, tests, testsOrder } = part;
    if (!testsOrder && !tests.every((test) => passes(new Bindings(this.rules, actor), test)))
      return "its test is not met";
    const rankOf = (planned: PlanPart["orders"][number]): number => mixed(seed, orders.indexOf(planned));
    const reasons = new Set<string>();
    for (const planned of ranked(orders, rankOf)) {
      const choice = planned === NOTHING ? {} : this.tryDetails(actor, planned, part, rankOf(planned));
      if (typeof choice !== "string") return choice;
      reasons.add(choice);
    }
    return reasons.size === 0 ? "it has no target" : sentences(...reasons);
  }

  /** Tries each Detail that the plan leaves open. A faulty template is passed over, as a faulty target is. */
  private tryDetails(actor: Row, planned: PlannedOrder, part: PlanPart, seed: number): Choice {
    const { details, cells } = planned;
    if (!details) return this.tryOrder(actor, planned, cells, part, seed);
    const reasons = new Set<string>();
    for (const n of ranked([...details.keys()], (each) => mixed(seed, each))) {
      const choice = attempt(() => this.tryOrder(actor, planned, { ...cells, Detail: String(details[n]) }, part, seed));
      if (typeof choice === "string") reasons.add(choice);
      else if (!(choice instanceof Refusal)) return choice;
      else if (choice.blamed?.place?.table !== TEMPLATES) throw choice;
      else this.passedOver.set(choice.message, { refusal: choice, failure: "A plan could not choose a template" });
    }
    return [...reasons][0] ?? "it has no template to choose";
  }

  private tryOrder(actor: Row, planned: PlannedOrder, cells: Cells, part: PlanPart, seed: number): Choice {
    const { rules } = this;
    const { rule, untargeted, on } = planned;
    const order = plannedOrder(actor, cells);
    // What does not depend on the target is checked once, not for every candidate.
    const common = orWhyNot(() => {
      checkMayTake(rules, rule, actor);
      const parsed = parseOrder(rules, untargeted, actor, order);
      bindOrder(rules, untargeted, actor, parsed);
      return parsed;
    });
    if (typeof common === "string") return common;
    if (!on) return orWhyNot(() => this.prepare(actor, planned, part, common) ?? "its test is not met");

    let faultyRule: Refusal | undefined;
    const candidates = remember(
      this.candidates,
      planned,
      () => new Candidates(rules, planned, part, (row, refusal) => this.reportTarget(row, refusal)),
    );
    for (const target of candidates.for(actor, common, seed)) {
      const choice = attempt(() =>
        this.aimAt(plannedOrder(actor, cells, target), target, actor, planned, part, common),
      );
      if (choice && !(choice instanceof Refusal)) return choice;
      if (choice && !isForbidden(choice) && !this.passOver(target, actor, choice)) faultyRule ??= choice;
    }
    orRefuse(faultyRule);
    return "it has no target";
  }

  private aimAt(
    field: Order,
    target: Row,
    actor: Row,
    planned: PlannedOrder,
    part: PlanPart,
    common: ParsedOrder,
  ): ChosenOrder | undefined {
    const { rules } = this;
    if (!mayBeTarget(rules, actor, target) || (planned.on?.among === "anyone" && isOnSameSide(rules, actor, target)))
      return undefined;
    const parsed = { ...common, target: targetIn(rules, actor, field("Target"), planned.rule), field };
    const choice = this.prepare(actor, planned, part, parsed);
    if (!choice) return undefined;
    // The roll checks these too, but by then it is too late to pick another target.
    checkChangeable(choice.prepared.touches);
    checkAddressable([[target, "ID"]]);
    if (target.table.owns("Result")) checkAddressable([[target, "Result"]]);
    return choice;
  }

  /** Nothing if the part's test fails for this target. */
  private prepare(
    actor: Row,
    { rule }: PlannedOrder,
    { tests, testsOrder }: PlanPart,
    parsed: ParsedOrder,
  ): ChosenOrder | undefined {
    const bindings = testsOrder && bindOrder(this.rules, rule, actor, parsed);
    if (bindings && !tests.every((test) => passes(bindings, test))) return undefined;
    return { order: parsed.field, prepared: prepareParsedOrder(this.rules, rule, actor, parsed) };
  }

  /**
   * Handles a fault that was met in aiming at a target. One of the actor's own is thrown on. Returns false for one in
   * the action or the plan, which may still work against another target.
   */
  private passOver(target: Row, actor: Row, refusal: Refusal): boolean {
    const { rules } = this;
    const [badName] = refusalsOf([() => checkName(target)]);
    const row = badName ? target : rowBlamed(rules.draft, refusal);
    const isInRule = row ? row === actor && isBlamedOn(refusal, row, PLAN) : refusal.blamed?.place?.table === "Actions";
    if (isInRule) return false;
    if (!row || row === actor || (row !== target && ownersOf(rules, actor).includes(row))) throw refusal;
    // To have no owner is no fault. It only makes a row no target for an order that reads its owner.
    if (isBlamedOn(refusal, row, OWNER) && !row.text(OWNER)) return true;
    this.reportTarget(row, badName ?? refusal);
    return true;
  }

  private reportTarget(row: Row, refusal: Refusal): void {
    this.passedOver.set(refusal.message, { row, refusal, failure: "A plan could not be aimed at it" });
  }
}

export function* plannedOrders(rules: Rules, draw: Draw, withoutOrders: readonly Row[]): Iterable<Step> {
  const planner = new Planner(rules, draw);
  for (const actor of withoutOrders) {
    const step = attempt(() => planner.follow(actor));
    if (step) yield step instanceof Refusal ? refusedStep("roll", actor, WHY, step) : step;
  }
  for (const { row, refusal, failure } of planner.passedOver.values())
    yield refusedStep("turn", row, WHY, refusal, failure);
}
