import { unique } from "../../common/lists.ts";
import type { Cell, Cells } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Layout } from "../../tables/layout.ts";
import type { Manifest } from "../../tables/manifest.ts";
import { ALSO_SHOWN, PLAYERS_ROLL_ROW, SETTINGS } from "../../tables/settings.ts";
import type { Row } from "../../tables/table.ts";
import type { PlayableGame } from "../turn/playable-game.ts";
import type { GameForPlayers } from "./players.ts";
import type { GameSetup } from "./setup.ts";
import type { GameView } from "./view.ts";

/** What a person has just typed, cleared or pasted. */
export interface HandEdit {
  covers(row: Row, column: string): boolean;
  /** What a covered cell held before. Sheets tells this only for typing in a single cell. */
  before: Cell | undefined;
  /** Lazy, since it costs a round trip. */
  isByGm(): boolean;
}

/** Checks that rows have yet to roll. They are kept in a column of the actors' tab, away from the order cells. */
export interface PendingChecks {
  /** The game's layout has it only if the manifest lists it, by `manifestKey`. */
  column: string;
  /** Copies each check into that column and, once it is stored there, clears the cell that it was typed in. */
  store(draft: Draft, edit?: HandEdit): void;
  /** What to tell the person, once their edit has been stored. */
  explain(draft: Draft, edit: HandEdit): string | undefined;
}

/** How a game keeps up with typing: its derived cells, and the health check. */
export interface GameCells {
  /** Updates the cells that copy a fact from others. `typed` are the cells that a person has just edited. */
  refreshCopies(draft: Draft, typed?: (row: Row, column: string) => boolean): void;
  /** Why what has just been typed in a cell will have no effect, if so. */
  explainEdit?(draft: Draft, row: Row, column: string): string | undefined;
  pendingChecks?: PendingChecks;
  /** Each refuses if a cell of the row is one that the rules cannot use. */
  rowChecks(draft: Draft, row: Row): (() => unknown)[];
  /** The same for its other tabs and its settings. */
  ruleChecks(draft: Draft): (() => unknown)[];
}

/** All that the rest of Guildsheet knows of a game, grouped by who uses it. */
export interface Game extends PlayableGame {
  /** The name that is stored in the file. It stays the same when the name in the menu changes. */
  storedAs?: string;
  setup: GameSetup;
  view: GameView;
  players: GameForPlayers;
  cells: GameCells;
}

export function storedName({ name, storedAs = name }: Game): string {
  return storedAs;
}

export function layoutsIn(draft: Draft, game: Game): readonly Layout[] {
  return game.setup.layouts(draft.manifest);
}

/** The settings that belong to the file, whatever its games. */
export function fileSettings({ playerLinks }: Manifest, game?: Game): Cells[] {
  const Value = game?.setup.alsoShown ?? "";
  const rows = SETTINGS.rows.map((row) => (row.Setting === ALSO_SHOWN ? { ...row, Value } : row));
  return playerLinks ? [...rows, PLAYERS_ROLL_ROW] : rows;
}

/** The names of the tables whose rows a game changes, the actors' first. */
export function rostersOf(draft: Draft, game: Game): string[] {
  return unique([game.actors, ...layoutsIn(draft, game).flatMap(({ name, roster }) => (roster ? [name] : []))]);
}
