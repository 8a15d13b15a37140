import type { Choice } from "../../engine/game/view.ts";
import type { Order } from "../../engine/resolve/orders.ts";
import type { PreparedRoll } from "../../engine/resolve/prepared-roll.ts";
import { isSameText } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { prepareAdvance, prepareNudge, prepareTakeControl } from "./advancement.ts";
import { prepareAttack, targetsFor } from "./attack.ts";
import { prepareHelp } from "./help.ts";
import { POWER_ACTIONS } from "./names.ts";
import { prepareRift } from "./rift.ts";
import { prepareUsePower } from "./use-power.ts";

interface Action extends Pick<Choice, "description" | "detail" | "amount"> {
  prepare(draft: Draft, member: Row, order: Order): PreparedRoll;
}

const ACTIONS = {
  Advance: { prepare: prepareAdvance, description: "Roll your skill against your own Power, to raise it." },
  Help: { prepare: prepareHelp, description: "Add your Outcome to the next advancement roll of the member you serve." },
  "Take Control": {
    prepare: prepareTakeControl,
    description: "Once your Power reaches Final Power, roll to become leader.",
  },
  Nudge: {
    prepare: prepareNudge,
    description: "Roll against Final Power to change the organization a little.",
    detail: { asks: "what it changes" },
  },
  Rift: {
    prepare: prepareRift,
    description: "Give up Power to leave and lead a splinter group. It does not use your check.",
    detail: { asks: "the splinter's name" },
    amount: { asks: "the nudges it would take" },
  },
  Attack: {
    prepare: prepareAttack,
    description: "Roll your Power against another's, to lower it.",
  },
  "Use Power": {
    prepare: prepareUsePower,
    description: "Roll Power as a skill, for what the organization's focus allows. It does not use your check.",
    detail: { asks: "what it is for" },
    amount: { asks: "the difficulty", isDifficulty: true },
  },
} satisfies Record<(typeof POWER_ACTIONS)[number], Action>;

const FREE_ACTIONS = ["Rift", "Use Power"];

/** Whether an Action cell's text is an order that uses the character's one check. */
export function usesCheck(text: string): boolean {
  return POWER_ACTIONS.some((action) => !FREE_ACTIONS.includes(action) && isSameText(action, text));
}

export function prepareOrder(draft: Draft, member: Row, order: Order): PreparedRoll {
  const field: Field = order("Action");
  const action = field.oneOf(POWER_ACTIONS) ?? field.refuse("is empty: choose an action first.");
  if (!order("Tier").blank) order("Tier").reject("but the Power rules have no tiers: leave it empty.");
  return ACTIONS[action].prepare(draft, member, order);
}

export function choices(draft: Draft, member: Row): Choice[] {
  return POWER_ACTIONS.map((action) => {
    const { description, detail, amount }: Action = ACTIONS[action];
    return {
      action,
      description,
      tiered: false,
      targets: action === "Attack" ? targetsFor(draft, member) : undefined,
      detail,
      amount,
      extras: action === "Rift" ? [] : ["Fortune", "Modifier", "Die"],
    };
  });
}
