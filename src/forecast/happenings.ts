// What is worth telling of the steps of a future: who aims at whom, what fills, and who falls.

import { findLast, last } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import { possessive } from "../common/text.ts";
import { CLOCKS, CONDITIONS, OWNER } from "../engine/language/known-names.ts";
import { ownersOf } from "../engine/model/owners.ts";
import { isTableGame } from "../engine/table-game/table-game.ts";
import { EVENT } from "../engine/turn/events.ts";
import type { StepResult } from "../engine/turn/play.ts";
import type { Status } from "../engine/turn/playable-game.ts";
import type { Played } from "../engine/turn/session.ts";
import type { Step } from "../engine/turn/step.ts";
import type { Checkpoint } from "../tables/draft.ts";
import type { Edit, Row } from "../tables/table.ts";
import type { World } from "./world.ts";

/** Its rows are the sheet's own. What a made row does is put down to its owner, since it differs between futures. */
export interface Happening {
  kind: "fills" | "ends" | "falls" | "trigger" | "aims" | "makes";
  row: Row;
  /** Whom the row aims at. */
  target?: Row;
  /** The status that it falls to, or the trigger's name. */
  name?: string;
  /** The action that it aims, or what ends it or makes it fall. */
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
    const chain = [result, ...(result.setOff ?? [])].filter((each): each is PlayedStep => each.played !== undefined);
    for (const each of chain) this.watchRoll(each);
    // From the journal, since a sacrifice may have taken the step's own edits back.
    const edits = this.world.draft.editsSince(start);
    const moved: Row[] = [];
    for (const { row, column, by } of edits) {
      if (by && !moved.includes(row) && this.world.rows.has(row)) moved.push(row);
      else if (column === row.table.layout.key && !this.world.rows.has(row))
        this.note({ kind: "makes", row: this.sideOf(row) });
    }
    for (const row of moved) this.watchStatuses(row, chain, start);
  }

  private watchRoll({ step, played }: PlayedStep): void {
    const { actor, kind, fills, isTimed } = step;
    const { action, target } = played.prepared;
    if (fills) this.note({ kind: "fills", row: fills });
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
    const now = this.statusesOf(row);
    if (now.length === 0) return;
    const before = this.world.draft.asOf(start, () => this.statusesOf(row).map(({ status }) => status));
    const blow = findLast(chain, ({ played }) => played.edits.some((edit) => edit.row === row && edit.by)) ?? chain[0];
    for (const { status, ends } of now.filter(({ status }) => !before.includes(status))) {
      const cause = blow && this.causeText(blow, row);
      if (ends) this.note({ kind: "ends", row, cause });
      else if (status) this.note({ kind: "falls", row, name: status, cause });
    }
  }

  private statusesOf(row: Row): Status[] {
    const { draft, game } = this.world;
    return unlessRefused(() => game.play.statusesOf?.(draft, row)) ?? [];
  }

  /** It follows `by`: `The Copper Watch's Raid`. */
  private causeText({ step, played }: PlayedStep, victim: Row): string {
    const { kind, actor, fills } = step;
    if (fills) return this.world.rows.has(fills) ? fills.name : "a new clock";
    if (kind === "event") return `the event ${played.describe().action.slice(EVENT.length)}`;
    if (kind !== "roll" || !actor) return played.prepared.action;
    const [doer] = this.sidesOf(actor, victim);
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
