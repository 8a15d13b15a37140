import { once } from "../../common/lists.ts";
import { oncePer } from "../../common/refusal.ts";
import { capitalized } from "../../common/text.ts";
import { isSameText } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import { looseField } from "../../tables/field.ts";
import { isSameHeader } from "../../tables/headers.ts";
import { hadColumn } from "../../tables/inventory-markers.ts";
import type { RowNames } from "../../tables/lookup.ts";
import { rowNames } from "../../tables/lookup.ts";
import { draftInMemory } from "../../tables/memory.ts";
import type { Table } from "../../tables/table.ts";
import type { GameNames } from "../language/game-names.ts";
import { CLOCKS, ORGANIZATIONS, TEMPLATES } from "../language/known-names.ts";
import type { GameTables, RULE_SETTINGS } from "./game-tables.ts";
import { ruleLayouts } from "./rule-tabs.ts";
import { readTiers } from "./tiers.ts";
import { turnIn } from "./turn-number.ts";

const builtIn = oncePer((tables: GameTables) => draftInMemory(ruleLayouts(tables)));

/**
 * A game's rules as one draft has them: from the file's tabs and settings after Edit the game, and otherwise built in.
 * The other files of this folder each parse one part, once for each `Rules` and only when it is first needed, so that
 * a faulty cell stops only what depends on it.
 */
export class Rules implements GameNames {
  readonly tiers = once(() => readTiers(this.setting("Tier DCs"), this.tables.tierNames));
  private readonly rosterTable = once(() => this.draft.table(ORGANIZATIONS));
  private readonly nameOfTurn = once(() => {
    const field: Field = this.setting("Turn name");
    if (!/^\p{L}[\p{L}\p{M} ]{0,29}$/u.test(field.text()))
      field.reject("but a turn's name is a word or two, such as Month.");
    return capitalized(field.text());
  });
  private readonly turnRow = once(() => this.draft.settingRow(this.tables.settings["Turn name"]));
  readonly hasRivals: boolean;

  constructor(
    readonly draft: Draft,
    readonly tables: GameTables,
  ) {
    this.hasRivals = draft.manifest.rivals;
  }

  get roster(): Table {
    return this.rosterTable();
  }

  get clocks(): Table | undefined {
    return this.hasRivals ? this.draft.table(CLOCKS) : undefined;
  }

  get templates(): Table | undefined {
    return this.draft.manifest.templates ? this.draft.table(TEMPLATES) : undefined;
  }

  get turn(): number {
    return turnIn(this.turnRow());
  }

  /** Such as `Week`. */
  get turnName(): string {
    return this.nameOfTurn();
  }

  table(name: "Scores" | "Outcomes"): Table {
    return (this.draft.manifest.ownRules ? this.draft : builtIn(this.tables)).table(name);
  }

  setting(label: (typeof RULE_SETTINGS)[number]): Field {
    return this.draft.manifest.ownRules
      ? this.draft.setting(label)
      : looseField(this.tables.settings[label], label, label);
  }

  /** The organizations and clocks. A name that both have belongs to the row in `first`. */
  rowNames(first: Table = this.roster): RowNames {
    const { roster, clocks } = this;
    if (!clocks) return rowNames([roster], "organization");
    const names = rowNames([roster, clocks], "organization or clock");
    return { ...names, present: (text) => (first.named(text).length > 0 ? first.named(text) : names.present(text)) };
  }

  isScore(column: string): boolean {
    return this.table("Scores").rows.some(({ name }) => isSameHeader(name, this.roster.header(column)));
  }

  isBuiltIn({ raw }: Field): boolean {
    const { actions, events } = this.tables;
    return [...actions, ...events].some((row) => Object.values(row).includes(raw));
  }

  checkNotDeletedColumn(name: string): void {
    const { draft, roster } = this;
    const isScore = draft.optional("Scores")?.allRows.some((row) => isSameText(row.name, name));
    if (roster.column(name) === undefined && (isScore || hadColumn(draft.manifest, roster.name, name)))
      roster.needIndex(name);
  }
}
