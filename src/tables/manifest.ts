import { checksum } from "../common/hash.ts";
import { unique } from "../common/lists.ts";
import { headerKey } from "./headers.ts";

/**
 * What set-up has added to a campaign. It tells a tab, column or setting that was deleted from one that never existed.
 * It is plain JSON, so it can be sent to the sidebar, and is stored as one marker for each entry.
 */
export interface Manifest {
  /** The file's games, by `manifestKey`. */
  readonly games: readonly string[];
  /** The game is read from the Scores, Outcomes and Settings tabs, not from its built-in tables. */
  readonly ownRules: boolean;
  /** The game has targets, conditions, plans, triggers and clocks. */
  readonly rivals: boolean;
  /** The game has a Templates tab, from which its rules make rows. */
  readonly templates: boolean;
  /** Some player has a link to a page of their own. */
  readonly playerLinks: boolean;
  /** The headers of the optional columns that Organizations and Actions have gained. */
  readonly columns: readonly string[];
  /** The GM's own outcomes that have been given a column in Actions, by `outcomeKey`. */
  readonly outcomes: readonly string[];
  /** The rosters that have a Skip rows setting, by `manifestKey`. */
  readonly skipRows: readonly string[];
  /** A set-up command has started and not finished. Nothing can be rolled meanwhile. */
  readonly settingUp: boolean;
  /** That command is loading the example, so it may resume in a file that already has tabs. */
  readonly loadingExample: boolean;
  /** The tabs that it is still creating, by `manifestKey`. A retry fills these in again. */
  readonly unfinishedTabs: readonly string[];
  /** Each tab's list of columns, encoded and split into parts. Only `inventory-markers.ts` reads them. */
  readonly inventories: readonly string[];
  /** Markers that this version does not recognize. They are carried along unchanged. */
  readonly unknown: readonly string[];
}

/** The entries that extend a game. */
export type Features = Partial<Pick<Manifest, "ownRules" | "rivals" | "templates" | "columns" | "outcomes">>;

// The stored form: campaigns depend on these strings. A flag is one marker; a list is one for each item, after a prefix.
const FLAGS = [
  ["ownRules", "rules"],
  ["rivals", "rivals"],
  ["templates", "templates"],
  ["playerLinks", "links"],
  ["settingUp", "unfinished"],
  ["loadingExample", "example"],
] as const;
const LISTS = [
  ["games", "game"],
  ["columns", "column"],
  ["outcomes", "outcome"],
  ["skipRows", "skip"],
  ["unfinishedTabs", "making"],
  ["inventories", "tab"],
] as const;

/** A game's or table's name without the characters that a named range cannot have. */
export function manifestKey(name: string): string {
  return name.replace(/\W/g, "");
}

/** A hash, because the GM names outcomes and may use any characters. */
export function outcomeKey(name: string): string {
  return checksum(headerKey(name));
}

/** The games come first, so that an interrupted write never leaves a game's features without the game. */
export function encodeManifest(manifest: Partial<Manifest>): string[] {
  const [games = [], ...lists] = LISTS.map(([field, prefix]) => (manifest[field] ?? []).map((key) => prefix + key));
  const flags = FLAGS.filter(([field]) => manifest[field]).map(([, marker]) => marker);
  return [...games, ...flags, ...lists.flat(), ...(manifest.unknown ?? [])];
}

export function decodeManifest(stored: readonly string[]): Manifest {
  const markers = unique(stored);
  const flags = FLAGS.map(([field, marker]) => [field, markers.includes(marker)]);
  const lists = LISTS.map(([field, prefix]) => [
    field,
    markers.filter((marker) => marker.startsWith(prefix)).map((marker) => marker.slice(prefix.length)),
  ]);
  const isKnown = (marker: string): boolean =>
    FLAGS.some(([, flag]) => marker === flag) || LISTS.some(([, prefix]) => marker.startsWith(prefix));
  return { ...Object.fromEntries([...flags, ...lists]), unknown: markers.filter((marker) => !isKnown(marker)) };
}

/** The union of some entries. With no arguments, the manifest of an empty file. */
export function manifestOf(...entries: (Partial<Manifest> | undefined)[]): Manifest {
  return decodeManifest(entries.flatMap((each) => encodeManifest(each ?? {})));
}

/** The entries of `manifest` that `other` lacks. */
export function manifestWithout(manifest: Partial<Manifest>, other: Partial<Manifest>): Manifest {
  const excluded = encodeManifest(other);
  return decodeManifest(encodeManifest(manifest).filter((marker) => !excluded.includes(marker)));
}

export function isEmptyManifest(manifest: Partial<Manifest>): boolean {
  return encodeManifest(manifest).length === 0;
}
