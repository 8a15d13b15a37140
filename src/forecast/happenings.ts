// What is worth telling of the steps of a future: who aims at whom, what fills, and who falls.

import { findLast, last } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import { possessive } from "../common/text.ts";
import { CLOCKS, CONDITIONS, OWNER } from "../engine/language/known-names.ts";
import { ownersOf } from "../engine/model/owners.ts";
import { isTableGame } from "../engine/table-game/table-game.ts";
import { EVENT } from "../engine/turn/events.ts";
import type { Played, StepResult } from "../engine/turn/session.ts";
import type { Step } from "../engine/turn/step.ts";
import { statusesSince } from "../log/falls.ts";
import type { Checkpoint } from "../tables/draft.ts";
import type { Edit, Row } from "../tables/table.ts";
import type { World } from "./world.ts";

/** Its rows are the sheet's own. What a made row does is put down to its owner, since it differs between futures. */
export interface Happening {
  kind: "fills" | "new clock fills" | "ends" | "falls" | "captured" | "trigger" | "aims" | "makes";
  row: Row;
  /** Whom the row aims at. */
  target?: Row;
  /** The status that it falls to, the trigger's name, or whether it makes an asset or a clock. */
  name?: string;
  /** The action that it aims, or what ends it, captures it or makes it fall. */
  cause?: string;
  /** It lowered a number of its target, or gave it a condition or a new owner. */
  hurts?: boolean;
}

interface PlayedStep {
  step: Step;
  played: Played;
}

function hurts(target: Row, edits: readonly Edit[]): boolean {
  return edits.some(
    ({ row, column, by = 0 }) => row === target && (by < 0 || column === CONDITIONS || column === OWNER),
  );
}

/** Reads happenings off the steps of a world's futures. */
export class Watcher {
  constructor(
    private readonly world: World,
    private readonly report: (happening: Happening) => void,
  ) {}

  /** Call it straight after a step, with all that it set off. `start` is the checkpoint before it. */
  watch(result: StepResult, start: Checkpoint): void {
    const { draft, rows } = this.world;
    const { played, setOff = [] } = result.reroll ?? result;
    const chain = [{ step: result.step, played }, ...setOff].filter((each): each is PlayedStep => Boolean(each.played));
    for (const each of chain) this.watchRoll(each);
    const moved: Row[] = [];
    for (const { row, column, by } of draft.editsSince(start)) {
      if (!rows.has(row)) {
        const name = row.table.name === CLOCKS ? "clock" : "asset";
        if (column === row.table.layout.key) this.note({ kind: "makes", row: this.sideOf(row), name });
      } else if (by) {
        if (!moved.includes(row)) moved.push(row);
      } else if (column === row.table.column(OWNER)) {
        this.note({ kind: "captured", row, cause: this.causeOf(chain, row, (edit) => edit.column === column) });
      }
    }
    for (const row of moved) this.watchStatuses(row, chain, start);
  }

  private watchRoll({ step, played }: PlayedStep): void {
    const { actor, kind, fills, isTimed } = step;
    const { action, target } = played.prepared;
    if (fills) this.note({ kind: this.world.rows.has(fills) ? "fills" : "new clock fills", row: this.inSheet(fills) });
    else if (kind === "trigger" && actor && !isTimed) this.note({ kind: "trigger", row: actor, name: action });
    else if (kind === "roll" && actor && target && target.table.name !== CLOCKS) {
      const isCaptured = played.edits.some(({ column }) => column === OWNER);
      const pair = (): [Row, Row] => this.sidesOf(actor, target);
      const [from, to] = isCaptured ? this.world.draft.asOf(played.start, pair) : pair();
      const isHurt = hurts(target, played.edits);
      // Within one side, only what does harm is news.
      if (from !== to && this.world.rows.has(to) && (isHurt || this.sideOf(from) !== this.sideOf(to)))
        this.note({ kind: "aims", row: from, target: to, cause: action, hurts: isHurt });
    }
  }

  private watchStatuses(row: Row, chain: readonly PlayedStep[], start: Checkpoint): void {
    for (const { status, ends } of statusesSince(this.world.draft, this.world.game, row, start)) {
      const cause = this.causeOf(chain, row, ({ by }) => by);
      this.note(ends ? { kind: "ends", row, cause } : { kind: "falls", row, name: status, cause });
    }
  }

  /** The last step that made such an edit to the row, as in `The Copper Watch's Raid`. */
  private causeOf(chain: readonly PlayedStep[], victim: Row, isSuch: (edit: Edit) => unknown): string {
    const madeIt = ({ played }: PlayedStep): boolean =>
      played.edits.some((edit) => edit.row === victim && isSuch(edit));
    // A reroll that does just what the first roll did has no edits.
    const { step, played } = (findLast(chain, madeIt) ?? chain[0]) as PlayedStep;
    const { kind, actor, fills } = step;
    if (fills) return this.world.rows.has(fills) ? fills.name : "a new clock";
    if (kind === "event") return `the event ${played.describe().action.slice(EVENT.length)}`;
    if (kind !== "roll" || !actor) return played.prepared.action;
    const [doer] = this.world.draft.asOf(played.start, () => this.sidesOf(actor, victim));
    return `${actor === victim ? "their own" : possessive(doer.name)} ${played.prepared.action}`;
  }

  /** The top owner of each, or the two themselves if that is the same. */
  private sidesOf(a: Row, b: Row): [Row, Row] {
    const sides: [Row, Row] = [this.sideOf(a), this.sideOf(b)];
    return sides[0] === sides[1] ? [this.inSheet(a), this.inSheet(b)] : sides;
  }

  private sideOf(row: Row): Row {
    return last(this.ownersOf(row)) ?? row;
  }

  /** The row or, if a future has made it, its nearest owner that the sheet has. */
  inSheet(row: Row): Row {
    const { rows } = this.world;
    return rows.has(row) ? row : (this.ownersOf(row).find((owner) => rows.has(owner)) ?? row);
  }

  private ownersOf(row: Row): readonly Row[] {
    const { draft, game } = this.world;
    return (isTableGame(game) && unlessRefused(() => ownersOf(game.rules(draft), row))) || [];
  }

  private note(happening: Happening): void {
    if (this.world.rows.has(happening.row)) this.report(happening);
  }
}
