import { findLast, last } from "../../common/lists.ts";
import { unlessRefused } from "../../common/refusal.ts";
import type { Column } from "../../tables/layout.ts";
import { outcomeKey } from "../../tables/manifest.ts";
import type { Table } from "../../tables/table.ts";
import type { GameSetup } from "../game/setup.ts";
import { ORGANIZATIONS, OWNER, PLAN, TABS_WITH_EFFECTS, TEMPLATES } from "../language/known-names.ts";
import { hasCreateStep } from "../language/text-steps.ts";
import { everHadColumn, orphanedColumn, outcomeName, outcomesOf, rowsByOutcome } from "../model/outcomes.ts";
import { readRule, readsDc, rerollCost } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { listedScores, type Score, scoreColumn, scoreHeaders, scoresOf } from "../model/scores.ts";
import { effectColumnFor, scoreColumnFor } from "./layouts.ts";

type Requirements = ReturnType<NonNullable<GameSetup["requirements"]>>;

/** A rule with a Create does not parse until there are templates, so its text is searched. */
function anyRuleCreates({ draft }: Rules): boolean {
  const tables = TABS_WITH_EFFECTS.flatMap((name) => draft.optional(name) ?? []);
  return tables.some((table) => {
    const columns = table.columns().filter((column) => ![table.layout.key, "Description", "Asks for"].includes(column));
    return table.allRows.some((row) => columns.some((column) => hasCreateStep(row.text(column))));
  });
}

/** The Templates tab, which starts with a column for each score, and the Owner column that its rows need. */
function forTemplates(rules: Rules): Requirements {
  const { draft, roster } = rules;
  if (!rules.hasRivals || draft.manifest.templates || !anyRuleCreates(rules)) return { features: {}, columns: [] };
  const owner: Column = {
    header: OWNER,
    note: "For an asset: the organization that owns it.",
    width: 150,
    beside: PLAN,
  };
  return {
    features: { templates: true },
    columns: roster.column(OWNER) ? [] : [{ table: ORGANIZATIONS, column: owner }],
    rows: { [TEMPLATES]: [Object.fromEntries(scoreHeaders(rules).map((header) => [header, ""]))] },
  };
}

/** The features and columns that the rules need and the file lacks. Faulty cells are ignored. */
export function requirementsOf(rules: Rules): Requirements {
  const templates = forTemplates(rules);
  if (!rules.draft.manifest.ownRules) return templates;
  const { features, columns } = forOwnRules(rules);
  return {
    ...templates,
    features: { ...templates.features, ...features },
    columns: [...templates.columns, ...columns],
  };
}

function forOwnRules(rules: Rules): Requirements {
  const { draft, roster } = rules;
  const actions = (unlessRefused(() => draft.table("Actions").rows) ?? []).flatMap(
    (row) => unlessRefused(() => readRule(rules, row)) ?? [],
  );
  const needsColumn: Record<string, () => unknown> = {
    Sacrifice: () => rerollCost(rules).effects.get("")?.steps.length,
    Tier: () => rules.tiers().length,
    DC: () => readsDc(outcomesOf(rules)),
    Status: () => listedScores(rules).some(({ status }) => status),
    // A rule that mentions Detail does not parse until the column exists, so search its text.
    Detail: () => {
      const table = draft.table("Actions");
      const columns = table.columns().filter((column) => column !== "Description");
      return (
        !roster.headed("Detail") &&
        table.rows.some((row) => columns.some((column) => /\bdetail\b|\bcreate template\b/i.test(row.text(column))))
      );
    },
    Amount: () => actions.some((rule) => rule.uses.has("Amount") || rule.asksFor.Amount),
  };
  const engineColumns = Object.entries(needsColumn).filter(
    ([header, isNeeded]) => !roster.owns(header) && unlessRefused(isNeeded),
  );

  const isThere = ({ column }: Score): boolean => roster.indexOf(column) !== undefined;
  const scores = (unlessRefused(() => scoresOf(rules).rows) ?? [])
    .filter(
      (row) =>
        unlessRefused(() => row.field("Score").text()) && roster.indexOf(scoreColumn(rules, row) ?? "") === undefined,
    )
    .map((row) => ({
      table: ORGANIZATIONS,
      column: {
        ...scoreColumnFor(scoreColumn(rules, row) ?? row.name, row.text("About")),
        beside: last(listedScores(rules).filter(isThere))?.column,
      },
    }));
  const tables = ["Actions", "Events"].flatMap((name) => draft.optional(name) ?? []);
  // Only the name is required, so that the column appears while the rest of the row is being typed.
  const outcomes = (unlessRefused(() => rowsByOutcome(rules.table("Outcomes"))) ?? []).flatMap(
    ([row]) => unlessRefused(() => ({ name: outcomeName(row), ifBlank: row.text("If blank") })) ?? [],
  );
  // An orphan column may be a renamed outcome, so add none yet.
  const hasNoOrphans = tables.every((table) => unlessRefused(() => orphanedColumn(rules, table) === undefined));
  const lastEffectColumn = (table: Table): string | undefined =>
    findLast(table.columns(), (column) => outcomes.some(({ name }) => table.column(name) === column));
  const effects = tables.flatMap((table) =>
    outcomes
      .filter(({ name }) => hasNoOrphans && table.indexOf(table.column(name) ?? name) === undefined)
      .map(({ name, ifBlank }) => ({
        table: table.name,
        column: {
          ...effectColumnFor(name, ifBlank),
          isNew: !everHadColumn(rules, name) || undefined,
          beside: lastEffectColumn(table),
        },
      })),
  );
  const newOutcomes = hasNoOrphans
    ? outcomes.filter(({ name }) => !everHadColumn(rules, name)).map(({ name }) => outcomeKey(name))
    : [];
  return {
    features: { columns: engineColumns.map(([header]) => header), outcomes: newOutcomes },
    columns: [...scores, ...effects],
  };
}
