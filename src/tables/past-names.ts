// Deleting a row fires no event and leaves no trace, so the names that rows have had are remembered. That tells a
// deleted row, which drops out of lists, from a typo. They are kept as short hashes in one string, oldest first.

import { checksum } from "../common/hash.ts";
import { unique } from "../common/lists.ts";
import { nameKey } from "../common/text.ts";

const HASH_LENGTH = 5;
/** Enough for a full roster with its clocks and actions. Past it, the oldest deleted names are forgotten. */
const MOST_NAMES = 6_500;

export interface TableName {
  table: string;
  name: string;
}

function hashOf({ table, name }: TableName): string {
  return checksum(`${table}\n${nameKey(name)}`)
    .padStart(HASH_LENGTH, "0")
    .slice(-HASH_LENGTH);
}

function hashesIn(stored: string): string[] {
  return stored.match(new RegExp(`.{${HASH_LENGTH}}`, "g")) ?? [];
}

export function pastNameTest(stored: string): (name: TableName) => boolean {
  const hashes = new Set(hashesIn(stored));
  return (name) => hashes.has(hashOf(name));
}

/** The same string if it has all of these names already. */
export function withPastNames(stored: string, names: readonly TableName[]): string {
  const [known, given] = [new Set(hashesIn(stored)), new Set(names.map(hashOf))];
  if ([...given].every((hash) => known.has(hash))) return stored;
  return unique([...[...known].filter((hash) => !given.has(hash)), ...given])
    .slice(-MOST_NAMES)
    .join("");
}
