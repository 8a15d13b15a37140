import type { RowForm } from "../../engine/game/view.ts";
import { MEMBERS, ORGANIZATIONS } from "./names.ts";
import { TYPICAL_ORGANIZATIONS } from "./typical.ts";

const RATINGS = [
  ["Skill", "Skill rating"],
  ["Attribute", "Attribute rating"],
  ["Career", "Power"],
];
/** Free-text fields: any skill or attribute is allowed. */
const OPEN = ["Skill", "Attribute"];

export const FORMS: RowForm[] = [
  {
    title: "Organization (Power)",
    table: ORGANIZATIONS,
    // Ask for the Attribute rating even with a leader, since it is needed if the leader leaves.
    lines: [["Name"], ["Goal"], ["Focus"], ["Description"], ["Attribute rating", "Visibility"]],
    open: OPEN,
    presets: {
      label: "Typical kind",
      options: TYPICAL_ORGANIZATIONS.map(({ kind, skill, attribute }) => ({
        name: kind,
        text: `${kind}: ${skill} and ${attribute}`,
        values: { Description: kind },
        companion: { Skill: skill, Attribute: attribute },
      })),
    },
    companion: {
      question: "A character leads it",
      title: "Its leader",
      table: MEMBERS,
      lines: [["Name"], ...RATINGS],
      without: [["Final Power"]],
      cells: ({ Name = "", Visibility = "" }) => ({ Organization: Name, Role: "Leader", Visibility }),
    },
  },
  {
    title: "Member (Power)",
    table: MEMBERS,
    lines: [["Name"], ["Organization"], ...RATINGS, ["Role", "Visibility"], ["Serves", "Partnership"]],
    open: OPEN,
  },
];
