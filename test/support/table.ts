import { attempt, Refusal, unlessRefused } from "../../src/common/refusal.ts";
import { seededDice } from "../../src/dice/dice.ts";
import type { Dice } from "../../src/dice/pool.ts";
import { faultsIn } from "../../src/engine/game/faults.ts";
import type { Game } from "../../src/engine/game/game.ts";
import { SEEDS } from "../../src/engine/model/turn-settings.ts";
import type { PreparedRoll } from "../../src/engine/resolve/prepared-roll.ts";
import { rivalActions } from "../../src/engine/table-game/rival-actions.ts";
import { orderFrom } from "../../src/engine/turn/given-orders.ts";
import { gameManifest } from "../../src/games/index.ts";
import { BUILT_IN_ACTIONS } from "../../src/games/minions/actions.ts";
import { minions } from "../../src/games/minions/game.ts";
import { power } from "../../src/games/power/game.ts";
import { type Entry, rowAt } from "../../src/log/entry.ts";
import { type LogTarget, logInMemory, playLogged, runLoggedTurn } from "../../src/log/logged-play.ts";
import { prepareReroll } from "../../src/log/reroll.ts";
import type { Cell, Cells } from "../../src/tables/cell.ts";
import type { Draft } from "../../src/tables/draft.ts";
import { checkName } from "../../src/tables/lookup.ts";
import type { Features } from "../../src/tables/manifest.ts";
import { draftInMemory, valuesUnder } from "../../src/tables/memory.ts";
import { SETTINGS, TURN_ORDER } from "../../src/tables/settings.ts";
import type { Row } from "../../src/tables/table.ts";

/** Dice as `d20:17 d6:3,4`: the sides, then the faces that come up. */
export type Script = string | Dice;

/** Runs the work on scripted dice. A die of other sides, a missing one and one left over all fail the test. */
function withDice<T>(script: Script, work: (dice: Dice) => T): T {
  if (typeof script !== "string") return work(script);
  const left = [...script.matchAll(/d(\d+):([\d,]+)/g)].flatMap(([, sides, faces]) =>
    faces.split(",").map((face) => ({ sides: Number(sides), face: Number(face) })),
  );
  const result = work((sides) => {
    if (sides === SEEDS) return 1;
    const next = left.shift();
    if (next?.sides !== sides || next.face > sides) throw new Error(`A d${sides} was thrown, against "${script}"`);
    return next.face;
  });
  if (left.length > 0) throw new Error(`${left.length} dice were left over from "${script}"`);
  return result;
}

/** The sentence with which the work is refused. */
export function refusal(work: () => unknown): string {
  const result = attempt(work);
  if (!(result instanceof Refusal)) throw new Error("It was not refused");
  return result.message;
}

/** A table of Minions, under its usual headers and any others that the rows use. */
export function valuesOf(table: string, rows: readonly Cells[]): Cell[][] {
  return valuesUnder(
    minions.setup.layouts(gameManifest(minions)).find(({ name }) => name === table),
    rows,
  );
}

/** One game in memory, played through the same engine and turn loop as a spreadsheet's. */
export class TestTable {
  readonly draft: Draft;
  readonly entries: Entry[] = [];

  constructor(
    readonly game: Game,
    tables: Record<string, readonly Cells[]> = {},
    settings: Cells = {},
    features: Features = {},
  ) {
    const manifest = gameManifest(game, features);
    const usual = [...game.setup.settings(manifest), ...SETTINGS.rows].map(({ Setting, Value }) => [Setting, Value]);
    // Top down unless a test says otherwise, so that scripted dice fall to known rows.
    const order = manifest.rivals ? { [TURN_ORDER]: "Top down" } : {};
    const Settings = Object.entries({ ...Object.fromEntries(usual), ...order, ...settings }).map(
      ([Setting, Value]) => ({
        Setting,
        Value,
      }),
    );
    this.draft = draftInMemory([...game.setup.layouts(manifest), SETTINGS], { ...tables, Settings }, manifest);
    unlessRefused(() => game.cells.refreshCopies(this.draft));
  }

  /** By name or label; the first actor by default. */
  row(who?: string) {
    if (who === undefined) return this.draft.table(this.game.actors).rows[0];
    const [row] = this.draft.rosters().flatMap((table) => table.named(who));
    if (!row) throw new Error(`No row ${who}`);
    return row;
  }

  get(column: string, who?: string) {
    return this.row(who).value(column);
  }

  prepare(order: Cells, who?: string): PreparedRoll {
    const actor = this.row(who);
    checkName(actor);
    return this.game.play.prepare(this.draft, actor, orderFrom(this.game, actor, order));
  }

  odds(order: Cells, who?: string) {
    return this.prepare(order, who).odds();
  }

  refusal(order: Cells, who?: string) {
    return refusal(() => this.prepare(order, who));
  }

  /** `moved` has how far each number moved: the actor's by column, and others' as `name.column`. */
  roll(cells: Cells, script: Script = "", who?: string) {
    const actor = this.row(who);
    return this.played(this.prepare(cells, who), actor, script, {
      kind: "roll",
      order: orderFrom(this.game, actor, cells),
    });
  }

  sacrifice(first: Entry | undefined, script: Script = "", cells: Cells = {}, who?: string) {
    const actor = this.row(who);
    const entries = first
      ? [
          ...this.entries.filter(({ number }) => number < first.number),
          first,
          ...this.entries.filter(({ cause }) => cause === first.number),
        ]
      : [];
    const prepared = prepareReroll(this.draft, this.game, actor, entries, orderFrom(this.game, actor, cells));
    return this.played(prepared, actor, script, { kind: "sacrifice", reverses: first?.number });
  }

  /** Ends the turn, and tells each step as `who: action` or `who: refusal`. */
  endTurn(script: Script = "") {
    const played = this.inSession(script, (session) => runLoggedTurn(session, this.game));
    return played.flatMap(({ step, played, refusal }) =>
      step.actor && (played || refusal) ? [`${step.actor.name}: ${refusal?.message ?? played.describe().action}`] : [],
    );
  }

  faults() {
    return faultsIn(this.draft, [this.game]).map(({ message }) => message);
  }

  private inSession<T>(script: Script, work: (session: LogTarget) => T): T {
    return withDice(script, (dice) => {
      const firstNumber = this.entries.length + 1;
      const session = logInMemory(this.draft, { dice, firstNumber: () => firstNumber, seed: () => `${firstNumber}` });
      const result = work(session);
      this.entries.push(...session.batch.sealed());
      return result;
    });
  }

  private played(prepared: PreparedRoll, actor: Row, script: Script, playing) {
    const entry = attempt(() =>
      this.inSession(script, (session) => playLogged(session, this.game, actor, prepared, playing)),
    );
    if (entry instanceof Refusal) throw new Error(`Refused after it was planned: ${entry.message}`);
    const changes = entry.changes.map((change) => ({ ...change, row: rowAt(this.draft, change) }));
    const stray = changes.find(
      ({ row, column }) =>
        row?.storedLabel &&
        column !== "Done" &&
        !prepared.touches.some((cell) => cell[0] === row && cell[1] === column),
    );
    if (stray) throw new Error(`${prepared.action} changed ${stray.column} of ${stray.name} without declaring it`);
    const moved = changes.flatMap(({ row, name, column, by }) =>
      by ? [[row === actor ? column : `${row?.name ?? name}.${column}`, by]] : [],
    );
    const setOff = this.entries
      .filter(({ cause }) => cause === entry.number)
      .map(({ action, who }) => `${who[0].name}: ${action}`);
    return { ...entry, moved: Object.fromEntries(moved), setOff };
  }
}

/** Where nothing is meant to move, the outcome shows that there was a roll at all. */
export const outcomeAndMoves = ({ outcome, moved }: ReturnType<TestTable["roll"]>) => [outcome, moved];

interface MinionsExtras {
  others?: Cells[];
  actions?: Cells[];
  bonuses?: Cells[];
  events?: Cells[];
  settings?: Cells;
}

/** The Hand is row 2 of Organizations. House rules come first in Actions, from row 2. */
export function hand(cells: Cells = {}, { others = [], actions = [], bonuses, events, settings }: MinionsExtras = {}) {
  const tables = {
    Organizations: [{ Name: "Hand", ...cells }, ...others],
    Actions: [...actions, ...BUILT_IN_ACTIONS],
    Bonuses: bonuses ?? [],
    Events: events ?? [],
  };
  return new TestTable(minions, tables, settings);
}

export const RULE = { Action: "Rule" };

/** The Hand with one house rule, which rolls nothing unless `more` gives it a Score. */
export function houseRule(effect: Cell, cells: Cells = {}, more: Cells = {}) {
  return hand(cells, { actions: [{ ...RULE, Success: effect, ...more }] });
}

const MEMBER = { Name: "Mei", Organization: "Lotus", Power: 12, "Skill rating": 12, "Attribute rating": 6 };

/** Members default to Mei of the Lotus, with Power 12, skill 12 and attribute 6. The Lotus has Final Power 18. */
export function lotus(members: Cells[] = [{}], organization: Cells = {}, others: Cells[] = []) {
  return new TestTable(power, {
    Members: members.map((member) => ({ ...MEMBER, ...member })),
    "Power Organizations": [{ Name: "Lotus", "Final Power": 18, "Attribute rating": 7, ...organization }, ...others],
  });
}

/** The script of open-ended dice that comes to each of these results in turn. */
export function swing(...results: number[]): string {
  const die = (sum: number) => [...Array(Math.floor(sum / 6)).fill(6), sum % 6];
  const pair = (result: number) => {
    const low = (Math.abs(result) + 2) % 6 === 0 ? 3 : 2;
    const [high, other] = [die(Math.abs(result) + low), die(low)];
    return result < 0 ? [...other, ...high] : [...high, ...other];
  };
  return `d6:${results.flatMap(pair)}`;
}

/** Rolls one order many times from the same start, on seeded dice. */
export function sample(table: TestTable, order: Cells, runs: number, who?: string) {
  const dice = seededDice("sample");
  return Array.from({ length: runs }, () => table.draft.supposing(() => table.roll(order, dice, who)));
}

/** How many standard errors lie between a sample's mean and the exact figure. */
export function errors(values: number[], exact: number): number {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length;
  return Math.abs(mean - exact) / Math.max(Math.sqrt(variance / values.length), 1 / values.length);
}

/** Minions in memory, with the rivals' columns and actions. `tables` may also replace its Scores and Outcomes. */
export function world(tables: Record<string, Cells[]>, settings: Cells = {}) {
  const features = { rivals: true, ownRules: true, templates: "Templates" in tables, columns: ["Dice", "Against"] };
  const usual = rivalActions(minions.rules(new TestTable(minions, {}, {}, features).draft));
  const Actions = [...(tables.Actions ?? []), ...(tables.Outcomes ? [] : [...BUILT_IN_ACTIONS, ...usual])];
  return new TestTable(minions, { Events: [], ...tables, Actions }, settings, features);
}
