import { once, unique } from "../../common/lists.ts";
import { oncePer } from "../../common/refusal.ts";
import { capitalized } from "../../common/text.ts";
import type { Draft } from "../../tables/draft.ts";
import { type Field, looseField } from "../../tables/field.ts";
import { draftInMemory } from "../../tables/memory.ts";
import type { Table } from "../../tables/table.ts";
import { CLOCKS, ORGANIZATIONS } from "../language/known-names.ts";
import { ruleLayouts } from "../table-game/layouts.ts";
import type { GameTables, RULE_SETTINGS } from "./game-tables.ts";
import { readOutcomes } from "./outcomes.ts";
import { readScores } from "./scores.ts";
import { readTiers } from "./tiers.ts";
import { turnNumber } from "./turn-number.ts";

const builtIn = oncePer((tables: GameTables) => draftInMemory(ruleLayouts(tables)));

/**
 * A game's tables as one draft has them: from the file's own tabs and settings once it has been given those, and until
 * then as the game comes. Each part is read when first needed, so that a faulty one stops only what depends on it.
 */
export class Rules {
  readonly scores = once(() => readScores(this));
  readonly outcomes = once(() => readOutcomes(this));
  readonly tiers = once(() => readTiers(this.setting("Tier DCs"), this.tables.tierNames));

  constructor(
    readonly draft: Draft,
    readonly tables: GameTables,
  ) {}

  get roster(): Table {
    return this.draft.table(ORGANIZATIONS);
  }

  get clocks(): Table | undefined {
    return this.draft.manifest.rivals ? this.draft.table(CLOCKS) : undefined;
  }

  get turn(): number {
    return turnNumber(this.draft, { turnSetting: this.tables.settings["Turn name"] });
  }

  get turnName(): string {
    const field: Field = this.setting("Turn name");
    if (!/^\p{L}[\p{L}\p{M} ]{0,29}$/u.test(field.text()))
      field.reject("but a turn's name is a word or two, such as Month.");
    return capitalized(field.text());
  }

  /** What rules may call a turn, longest first. */
  get turnWords(): string[] {
    return unique([this.turnName.toLowerCase(), "week", "month", "turn"]).flatMap((word) => [`${word}s`, word]);
  }

  table(name: "Scores" | "Outcomes"): Table {
    return (this.draft.manifest.ownRules ? this.draft : builtIn(this.tables)).table(name);
  }

  setting(label: (typeof RULE_SETTINGS)[number]): Field {
    return this.draft.manifest.ownRules
      ? this.draft.setting(label)
      : looseField(this.tables.settings[label], label, label);
  }

  /** Whether a cell of rules is still as the game wrote it, and so cannot mean a column of the GM's. */
  isAsWritten({ raw }: Field): boolean {
    const { actions, events } = this.tables;
    return [...actions, ...events].some((row) => Object.values(row).includes(raw));
  }
}
