import { unlessRefused } from "../../common/refusal.ts";
import { possessive, signed } from "../../common/text.ts";
import type { HandEdit, PendingChecks } from "../../engine/game/game.ts";
import type { CellOf } from "../../engine/resolve/prepared-roll.ts";
import { isEmpty } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import { numberIn } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { adventureNumber } from "./acted.ts";
import { organizationOf } from "./member.ts";
import { type ChangedByGm, isForAdvancing, nextCheckOf, readModifier, typedForAdvancing } from "./modifiers.ts";
import { MEMBERS, NEXT_CHECK, ORGANIZATIONS } from "./names.ts";
import { describeModifiers, modifiersOf, nextCheckText, storedCheck } from "./next-check.ts";
import { SITUATIONS } from "./situations.ts";

const SOURCES = ["Modifier", "Penalty", "Organization", "Role", "Serves"];

/** Brings a member's Next check cell up to date. */
export function refreshNextCheck(draft: Draft, member: Row, changed?: ChangedByGm): void {
  if (member.table.owns(NEXT_CHECK)) member.set(NEXT_CHECK, nextCheckText(nextCheckOf(draft, member, changed)));
}

/** The edited cells that a member's next check comes from. */
function editedSources(draft: Draft, member: Row, { covers }: HandEdit): CellOf[] {
  const organization = unlessRefused(() => organizationOf(draft, member));
  return [
    ...SOURCES.map((column): CellOf => [member, column]),
    ...(organization ? SITUATIONS.map(({ column }): CellOf => [organization, column]) : []),
  ].filter(([row, column]) => covers(row, column));
}

function changedByGm(draft: Draft, member: Row, edit: HandEdit): ChangedByGm {
  const columns = editedSources(draft, member, edit).map(([, column]) => column);
  if (columns.length === 0 || !edit.isByGm()) return {};
  return {
    situation: columns.includes("Organization") || SITUATIONS.some(({ column }) => columns.includes(column)),
    modifier: columns.includes("Modifier"),
    penalty: columns.includes("Penalty"),
    role: columns.includes("Role") || columns.includes("Serves"),
  };
}

/** Puts back the cells that the edit may have overwritten before a check in them was stored. */
function rewind(draft: Draft, member: Row, edit: HandEdit): void {
  const { covers, before } = edit;
  // A Modifier that was there before the action was chosen is not that action's.
  if (covers(member, "Action") && !covers(member, "Modifier")) member.set("Action", before ?? "");
  if (before === undefined) return;
  for (const [row, column] of editedSources(draft, member, edit)) if (!edit.isByGm()) row.set(column, before);
}

/** The Modifier cell is cleared only once the sheet itself has the value in Next check. */
function clearMovedModifier(member: Row, typed: number | undefined): void {
  const isStored = member.stored(NEXT_CHECK) === member.value(NEXT_CHECK);
  if (typed && isStored && typed === storedCheck(member).modifier && typed === readModifier(member.field("Modifier")))
    member.set("Modifier", "");
}

function storeAfterEdit(draft: Draft, member: Row, edit: HandEdit): void {
  const earlier = unlessRefused(() =>
    draft.supposing(() => {
      const start = draft.checkpoint();
      rewind(draft, member, edit);
      if (draft.checkpoint() === start) return undefined;
      return { text: nextCheckText(nextCheckOf(draft, member)), typed: typedForAdvancing(member) };
    }),
  );
  if (earlier) member.set(NEXT_CHECK, earlier.text);
  unlessRefused(() => refreshNextCheck(draft, member, changedByGm(draft, member, edit)));
  clearMovedModifier(member, typedForAdvancing(member) ?? earlier?.typed);
}

/** The organization whose Penalty a player has just typed over. It is in no Next check, so it has to be put back. */
function withOverwrittenPenalty(draft: Draft, edit: HandEdit): Row | undefined {
  const organization =
    numberIn(edit.before) && draft.table(ORGANIZATIONS).rows.find((row) => edit.covers(row, "Penalty"));
  return organization && !edit.isByGm() ? organization : undefined;
}

/** Ticks again a situation that a player has cleared, or the GM's next change would lift the checks that it caused. */
function restoreSituation(draft: Draft, member: Row, edit: HandEdit): void {
  const { dueIn, situation } = storedCheck(member);
  if (!situation || dueIn !== adventureNumber(draft)) return;
  const organization = organizationOf(draft, member);
  const isCleared = edit.covers(organization, situation.label) && isEmpty(organization.value(situation.label));
  if (isCleared && !edit.isByGm()) organization.set(situation.label, true);
}

function store(draft: Draft, edit?: HandEdit): void {
  if (edit) unlessRefused(() => withOverwrittenPenalty(draft, edit)?.set("Penalty", edit.before ?? ""));
  const members = draft.table(MEMBERS);
  for (const member of members.owns(NEXT_CHECK) ? members.rows : []) {
    if (edit) unlessRefused(() => restoreSituation(draft, member, edit));
    unlessRefused(() => {
      if (edit) return storeAfterEdit(draft, member, edit);
      refreshNextCheck(draft, member);
      clearMovedModifier(member, typedForAdvancing(member));
    });
  }
}

/** Says where a typed Modifier went, since it leaves its cell, and tells a player that a check still stands. */
function explainFor(draft: Draft, member: Row, edit: HandEdit): string | undefined {
  const check = storedCheck(member);
  const whose = possessive(member.name);
  if (edit.covers(member, "Modifier") && edit.before !== undefined) {
    const typed = readModifier(member.field("Modifier"));
    if (Number(typed) < 0 && !isForAdvancing(member))
      return `That counts for ${whose} ${member.text("Action")} only. For their next advancement roll, use Penalty.`;
    if (typed === undefined && check.modifier) {
      const kept = `A modifier of ${signed(check.modifier)} waits for ${whose} next advancement roll`;
      return `${kept}, in ${member.field(NEXT_CHECK).where}. The GM can clear that cell to take it back.`;
    }
  }
  const isEdited = editedSources(draft, member, edit).length > 0;
  return isEdited && check.dueIn !== undefined && !edit.isByGm()
    ? `${member.name} has a compulsory check (${describeModifiers(modifiersOf(check))}), which only the GM can lift.`
    : undefined;
}

function explain(draft: Draft, edit: HandEdit): string | undefined {
  const penalty = withOverwrittenPenalty(draft, edit)?.field("Penalty");
  if (penalty) return `Only the GM can change ${penalty.where}, so it has been put back.`;
  return draft
    .table(MEMBERS)
    .rows.map((member) => unlessRefused(() => explainFor(draft, member, edit)))
    .find(Boolean);
}

export const pendingChecks: PendingChecks = { column: NEXT_CHECK, store, explain };
