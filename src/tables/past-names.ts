// Deleting a row fires no event and leaves no trace, so the names that rows have had are remembered. That tells a
// deleted row, which drops out of lists, from a typo. They are kept as short hashes in one string, oldest first.

import { checksum } from "../common/hash.ts";
import { unique } from "../common/lists.ts";
import { nameKey } from "../common/text.ts";

const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** With a full list, one typo in 2,700 matches a hash by chance, and is taken for a deleted row. */
const HASH_LENGTH = 4;
/** As many as the Log's head has room for. Past that, the oldest deleted names are forgotten. */
const MOST_NAMES = 5_500;

export interface TableName {
  table: string;
  name: string;
}

/** Stands in place of a table, for the name of a row that was undone and not deleted. */
export function takenBackFrom(table: string): string {
  return `${table} undone`;
}

function hashOf({ table, name }: TableName): string {
  const hash = Number.parseInt(checksum(`${table}\n${nameKey(name)}`), 36);
  const digit = (place: number): string => DIGITS.charAt(Math.floor(hash / DIGITS.length ** place) % DIGITS.length);
  return Array.from({ length: HASH_LENGTH }, (_, place) => digit(place)).join("");
}

function hashesIn(stored: string): string[] {
  return stored.match(new RegExp(`.{${HASH_LENGTH}}`, "g")) ?? [];
}

export function pastNameTest(stored: string): (name: TableName) => boolean {
  const hashes = new Set(hashesIn(stored));
  return (name) => hashes.size > 0 && hashes.has(hashOf(name));
}

export function withoutPastNames(stored: string, names: readonly TableName[]): string {
  const given = new Set(names.map(hashOf));
  return hashesIn(stored)
    .filter((hash) => !given.has(hash))
    .join("");
}

/** The same string if it has all of these names already. */
export function withPastNames(stored: string, names: readonly TableName[]): string {
  const [known, given] = [new Set(hashesIn(stored)), new Set(names.map(hashOf))];
  if ([...given].every((hash) => known.has(hash))) return stored;
  return unique([...[...known].filter((hash) => !given.has(hash)), ...given])
    .slice(-MOST_NAMES)
    .join("");
}
