import { refusalsOf, refuse, unlessRefused } from "../common/refusal.ts";
import { counted, grouped } from "../common/text.ts";
import { type Game, rostersOf } from "../engine/game/game.ts";
import { bonusesByHolder } from "../engine/model/bonuses.ts";
import { eventsOf } from "../engine/model/events.ts";
import { readRule } from "../engine/model/rule.ts";
import type { Rules } from "../engine/model/rules.ts";
import { triggersOf } from "../engine/model/triggers.ts";
import { turnNumber } from "../engine/model/turn-number.ts";
import { asksForSacrifice } from "../engine/resolve/checkboxes.ts";
import { isTableGame } from "../engine/table-game/table-game.ts";
import { turnSteps } from "../engine/turn/loop.ts";
import type { StepResult } from "../engine/turn/session.ts";
import { viewOf } from "../games/index.ts";
import type { Entry } from "../log/entry.ts";
import { loggingSession, logInMemory } from "../log/logged-play.ts";
import { SET_UP_UNFINISHED } from "../store/reader.ts";
import type { Checkpoint, Draft, GridSource } from "../tables/draft.ts";
import { looseField } from "../tables/field.ts";
import { needRow, rowNames } from "../tables/lookup.ts";
import type { Row } from "../tables/table.ts";
import { diceOfTurn } from "./dice.ts";
import { give, isGivenEachTurn, type WhatIf } from "./what-if.ts";

/** The same for a row in any world of one sheet. */
export function keyOfRow(row: Row | undefined): string {
  return row ? `${row.table.name} ${row.index}` : "";
}

/** Each of these is parsed once. If that happened in a future, a name in it could mean a row that other futures lack. */
function parseRulesNow(rules: Rules): void {
  const actions = rules.draft.optional("Actions")?.allRows.filter(({ name }) => name) ?? [];
  refusalsOf([
    ...[triggersOf, eventsOf, bonusesByHolder].map((parse) => () => parse(rules)),
    ...actions.map((row) => () => readRule(rules, row)),
  ]);
}

/** A copy of the campaign in memory, in which one game's next turns are played and taken back. */
export class World {
  readonly draft: Draft;
  /** The rows that the sheet has, as against those that a future makes. */
  readonly rows: ReadonlySet<Row>;
  readonly firstTurn: number;
  /** Such as `week`. */
  readonly turnWord: string;
  /** The row that the What if is for. */
  readonly whatIfRow: Row | undefined;
  private readonly today: Checkpoint;

  constructor(
    source: GridSource,
    readonly game: Game,
    readonly whatIf?: WhatIf,
  ) {
    // One draft serves every future, so that each rule is parsed once.
    const draft = viewOf(source, [game]);
    if (draft.manifest.settingUp) refuse(SET_UP_UNFINISHED, "missing");
    this.draft = draft;
    this.rows = new Set(rostersOf(draft, game).flatMap((name) => draft.table(name).rows));
    this.firstTurn = turnNumber(draft, game);
    this.turnWord = game.turnName(draft).toLowerCase();
    this.whatIfRow =
      whatIf && needRow(rowNames([draft.table(game.actors)], "row"), looseField(whatIf.label, "row", "What if"));
    if (isTableGame(game) && draft.manifest.templates) parseRulesNow(game.rules(draft));
    this.refreshCells();
    if (whatIf && this.whatIfRow) give(this.whatIfRow, whatIf);
    this.today = draft.checkpoint();
  }

  /** Refuses if its rows times these turns are over a limit. `who` is what would play them. */
  checkSize(turns: number, limit: number, who: string): void {
    const rows = this.rows.size;
    if (rows * turns <= limit) return;
    const most = Math.floor(limit / rows);
    const asked = `${counted(rows, "row")} times ${counted(turns, this.turnWord)} is over the limit of ${grouped(limit)}`;
    refuse(`${asked} for ${who}: ${most > 0 ? `ask for ${most} or fewer` : "it needs a smaller campaign"}.`);
  }

  /** Ends the current turn as End the turn would, on one future's dice. Its entries are added to `log`, if that is given. */
  *endTurn(future: number, log?: Entry[]): Iterable<StepResult[]> {
    const { draft, game, whatIf, whatIfRow } = this;
    const turn = turnNumber(draft, game);
    if (turn > this.firstTurn && whatIf && whatIfRow && isGivenEachTurn(whatIfRow, whatIf)) give(whatIfRow, whatIf);
    const dice = diceOfTurn(future, turn);
    // A sacrifice takes back logged changes, so a turn that may have one needs a Log too.
    if (log || draft.table(game.actors).rows.some(asksForSacrifice)) {
      const firstNumber = (): number => (log?.length ?? 0) + 1;
      const target = logInMemory(draft, { dice: dice.dice, seed: () => `look ahead ${turn}`, firstNumber });
      yield* turnSteps(loggingSession({ ...target, diceFor: dice.diceFor }, game), game);
      log?.push(...target.batch.sealed());
    } else yield* turnSteps({ draft, ...dice }, game);
    this.refreshCells();
  }

  /** This world's own copy of a row from another draft of the same sheet. */
  own({ table, index }: Row): Row {
    return this.draft.table(table.name).allRows[index - table.headerRow - 1] as Row;
  }

  /** A blank is 0. Nothing for words, dice or a faulty cell. It may be asked in the middle of a future. */
  numberToday(row: Row, column: string): number | undefined {
    const own = this.own(row);
    const edit = this.draft.context.journal
      .slice(this.today)
      .find((each) => each.row === own && each.column === column);
    return unlessRefused(
      () =>
        own
          .field(column)
          .holding(edit ? edit.before : own.value(column))
          .number() ?? 0,
    );
  }

  /** Takes back every turn that has been played. */
  rewind(): void {
    this.draft.rollBack(this.today);
  }

  /** Does what every command does to the cells that follow from others, since the next turn may read them. */
  private refreshCells(): void {
    const { draft, game } = this;
    unlessRefused(() => game.cells.refreshCopies(draft));
    unlessRefused(() => game.cells.pendingChecks?.store(draft));
  }
}
