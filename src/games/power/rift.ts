import { nameKey } from "../../common/text.ts";
import type { Order } from "../../engine/resolve/orders.ts";
import type { PreparedRoll } from "../../engine/resolve/prepared-roll.ts";
import { described } from "../../engine/resolve/prepared-roll.ts";
import { nameOf } from "../../engine/resolve/telling.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { compulsion, refuseUntilRolled } from "./allowance.ts";
import { LEAST_POWER, readPower } from "./bands.ts";
import { leads, organizationOf, partnersOf } from "./member.ts";
import { pendingPenalty } from "./modifiers.ts";
import { ORGANIZATIONS } from "./names.ts";
import { clampRanks, finalPowerOf, powerOf } from "./rank.ts";
import { followersOf } from "./subordinates.ts";

function splinterName(draft: Draft, field: Field): string {
  if (field.blank) field.refuse("is empty: name the splinter group.");
  const [namesake] = draft.table(ORGANIZATIONS).named(field.text());
  if (namesake) field.reject(`which ${namesake.field("Name").where} already has: give the splinter a new name.`);
  return field.text();
}

/** A splinter starts as hidden as the more hidden of its parent and its founder. */
function splinterVisibility(parent: Row, founder: Row): string {
  const marks = [parent, founder].map((row) => nameKey(row.field("Visibility").text()));
  const hiding = marks.filter((mark) => mark && mark !== "public");
  if (hiding.length === 0) return marks[0] ? "Public" : "";
  return hiding.every((mark) => mark === "name only") ? "Name only" : "Secret";
}

export function prepareRift(draft: Draft, founder: Row, order: Order): PreparedRoll {
  const parent = organizationOf(draft, founder);
  const due = compulsion(draft, founder);
  if (due) refuseUntilRolled(order("Action"), founder, due);
  const power = powerOf(draft, founder);
  if (power === LEAST_POWER)
    founder.field("Power").refuse("has Power at 1, which leaves nothing to give up: Advance first.");
  const name = splinterName(draft, order("Detail"));
  const amount: Field = order("Amount");
  const cost =
    amount.whole(1, power - LEAST_POWER) ?? amount.refuse("is empty: type how many nudges the change would take.");
  const left = power - cost;

  const finalPower = finalPowerOf(draft, parent);
  const penalty = pendingPenalty(parent) + left;
  const followers = followersOf(draft, [founder]);
  const partners = partnersOf(draft, founder).filter((row) => row !== founder);
  const stillLeading = leads(draft, founder) ? partners : [];
  const visibility = splinterVisibility(parent, founder);
  const story = `${founder.name} leaves ${parent.name} and leads ${name} at Power ${left}`;

  function split(): void {
    // The partners' Power and the Final Power may have been copies of the founder's, so store them before the founder
    // leaves.
    for (const partner of partners) partner.copy("Power", power);
    for (const partner of stillLeading) partner.set("Role", "Leader");
    parent.copy("Final Power", finalPower);
    parent.set("Penalty", penalty);

    draft.table(ORGANIZATIONS).add({ Name: name, "Final Power": left, Visibility: visibility });
    if (draft.table(ORGANIZATIONS).named(name).length === 0) {
      order("Detail").reject("which would count as a heading or total: give the splinter another name.");
    }
    founder.shift("Power", readPower(founder.field("Power")) ?? power, left);
    for (const row of [founder, ...followers]) row.set("Organization", name);
    founder.set("Role", "Leader");
    for (const column of ["Serves", "Partnership"]) if (!founder.field(column).blank) founder.set(column, "");
    clampRanks(draft, [founder]);
  }
  // Dry run, so that a missing column or a full tab refuses before anything is changed.
  draft.supposing(split);

  return {
    action: "Rift",
    touches: [
      ...["Name", "Final Power", "Penalty"].map((column): [Row, string] => [parent, column]),
      ...["Role", "Serves", "Partnership"].map((column): [Row, string] => [founder, column]),
      ...stillLeading.map((row): [Row, string] => [row, "Role"]),
      ...[founder, ...followers, ...partners].flatMap((row): [Row, string][] => [
        [row, "Organization"],
        [row, "Power"],
      ]),
    ],
    odds: () => ({
      outcomes: [
        { name: "Done", chance: 1, effects: [story, `${parent.name} takes -${left} on its next advancement roll`] },
      ],
      stakes: { expected: [{ column: "Power", change: -cost }], loss: 1, dangers: [] },
    }),
    roll() {
      split();
      const splinter = draft.table(ORGANIZATIONS).named(name)[0] as Row;
      const stories = [[nameOf(founder), " leaves ", nameOf(parent), " and leads ", nameOf(splinter)]];
      return described({ action: "Rift", outcome: "Done", story: `${story}.`, telling: { stories } });
    },
  };
}
