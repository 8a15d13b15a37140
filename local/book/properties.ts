import type { Book, Facts } from "./book.ts";

const STORE_BYTES = 500 * 1024;

/** A user's properties, or the script's if the user is null. */
export function propertiesOf({ scriptProperties, userProperties }: Facts, user: string | null): Record<string, string> {
  if (user === null) return { ...scriptProperties };
  const own = (userProperties ?? []).filter((each) => each.user === user);
  return Object.fromEntries(own.map(({ key, value }) => [key, value]));
}

/** A null value deletes the property. */
export function setProperty(book: Book, user: string | null, key: string, value: string | null): void {
  const facts = book.facts();
  const entries = Object.entries({ ...propertiesOf(facts, user), [key]: value }).filter(
    (entry): entry is [string, string] => entry[1] !== null,
  );
  if (Buffer.byteLength(entries.flat().join("")) > STORE_BYTES) {
    throw new Error("You have exceeded the property storage quota.");
  }
  if (user === null) book.setFacts({ scriptProperties: Object.fromEntries(entries) });
  else {
    const others = (facts.userProperties ?? []).filter((each) => each.user !== user);
    book.setFacts({ userProperties: [...others, ...entries.map(([key, value]) => ({ user, key, value }))] });
  }
}
