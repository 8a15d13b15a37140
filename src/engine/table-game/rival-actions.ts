import { unique } from "../../common/lists.ts";
import type { Cells } from "../../tables/cell.ts";
import { looseField } from "../../tables/field.ts";
import type { GameTables } from "../model/game-tables.ts";
import { outcomesOf, plainSuccess } from "../model/outcomes.ts";
import { readsDc } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { scoreHeaders } from "../model/scores.ts";
import { readTier } from "../model/tiers.ts";
import { spelledColumn, spelledName } from "../names/spelling.ts";

type Role = keyof NonNullable<NonNullable<GameTables["rivals"]>["roles"]>;

const ROLES: readonly Role[] = ["force", "watch", "stealth", "charm", "craft", "health"];
const GRUDGE = "Add Name to Target's Enemies";

/** The actions that Add rivals and clocks adds, written in the file's own scores, dice and outcomes. */
export function rivalActions(rules: Rules): Cells[] {
  const { roster, tables } = rules;
  const headers = scoreHeaders(rules);
  if (headers.length === 0) return [];
  const header = (role: Role): string => {
    const column = tables.rivals?.roles?.[role];
    return column && roster.indexOf(column) !== undefined
      ? roster.header(column)
      : (headers[ROLES.indexOf(role) % headers.length] as string);
  };
  const score = (role: Role): string => spelledColumn(header(role));
  const hasMoney = tables.money !== undefined && roster.indexOf(tables.money) !== undefined;
  const loot = hasMoney
    ? `${tables.rivals?.loot ?? "2d6*10"} ${spelledColumn(roster.header(tables.money as string))}`
    : `1 ${score("craft")}`;
  const spiedOn = unique([
    header("force"),
    header("health"),
    ...(hasMoney ? [roster.header(tables.money as string)] : []),
  ]);
  // A header with quotes or braces in it cannot stand in a story.
  const spied = spiedOn
    .filter((each) => !/["“”„{}]/.test(each))
    .map((each) => `${each} {Target's ${spelledColumn(each)}}`)
    .join(", ");
  const turns = `${rules.turnName.toLowerCase()}s`;
  const { all } = outcomesOf(rules);
  const usual = tables.rivals?.defence ?? readTier(rules.tiers(), looseField("", "", ""))?.dc;
  const diceWith = (standIn: string): string =>
    rules
      .setting("Dice")
      .text()
      .replace(/\bScore\b/gi, standIn);
  const against = (role: Role): string => {
    if (!readsDc(outcomesOf(rules))) return "";
    return usual === undefined ? diceWith(`Target's ${score(role)}`) : `${usual} + Target's ${score(role)}`;
  };

  /** A partial success is a success with a penalty. An outcome that has an If blank is left blank. */
  const action = (
    Action: string,
    role: Role,
    Against: string,
    won: string,
    lost: string,
    Description: string,
  ): Cells => {
    const effects = {
      Success: won,
      Partial: `${won}; Get "Stretched" (all -1) for 1 ${turns.slice(0, -1)}`,
      Failure: lost,
    };
    const cells = all.filter(({ ifBlank }) => !ifBlank).map(({ name, countsAs }) => [name, effects[countsAs]]);
    return { Action, Score: header(role), Against, ...Object.fromEntries(cells), Description };
  };
  const plainDc = readsDc(outcomesOf(rules)) && rules.tiers().length === 0 ? diceWith("0") : "";
  const plain = plainSuccess(rules).name;
  return [
    action(
      "Raid",
      "force",
      against("watch"),
      `Target's ${score("health")} -1; ${GRUDGE}; "They strike by night"`,
      `${GRUDGE}; "The raiders are driven off"`,
      "Strike at a rival's people. They will remember it.",
    ),
    action(
      "Steal",
      "stealth",
      against("watch"),
      `Take ${loot} from Target; Unseen; Rumour "Thieves are at work, and nobody knows whose"`,
      `${GRUDGE}; "The thieves are seen"`,
      "Rob a rival. They learn of it only if it fails.",
    ),
    action(
      "Sabotage",
      "stealth",
      against("stealth"),
      `Target gets "Sabotaged" (${spelledName(header("force"))} -2) for 2 ${turns}; Unseen`,
      `${GRUDGE}; "The saboteurs are caught"`,
      "Weaken a rival for a while.",
    ),
    action(
      "Spy",
      "watch",
      against("stealth"),
      `Learn "{Target} can muster ${spied}"; Unseen`,
      `${GRUDGE}; "The spy is caught"`,
      "Find out how strong a rival is. They learn of it only if it fails.",
    ),
    {
      Action: "Fortify",
      [plain]: `Get "Guarded" (${spelledName(header("watch"))} +2) for 1 ${turns.slice(0, -1)}`,
      Description: "Bar the doors and double the watch.",
    },
    action(
      "Make Peace",
      "charm",
      against("charm"),
      `Remove Target from Enemies; Remove Name from Target's Enemies; "The two come to terms"`,
      '"The envoy is sent home"',
      "End a feud, on both sides.",
    ),
    action(
      "Work on a Clock",
      "craft",
      plainDc,
      "Target's Progress +2",
      '"The work goes nowhere"',
      "Push a clock towards full.",
    ),
  ];
}
