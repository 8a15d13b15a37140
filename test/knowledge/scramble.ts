// Changes everything that an audience may not know, in the cells and the Log as the sidebar is sent them.

import { levelOf, type SecretCampaign, type Tracked } from "./secret-campaign.ts";

/** Hidden in every row. */
const NEVER_SHOWN = [
  ...["Action", "Target", "Detail", "Amount", "Result", "Plan", "Enemies", "Hit", "Acted", "Triggered"],
  ...["Skill rating", "Attribute rating", "Penalty", "Nudges", "Next check", "When full", "Each turn"],
];
/** A player's page has these too, for their own rows. */
const ON_OWN_PAGE = [
  ...["Action", "Target", "Detail", "Amount", "Result", "Acted"],
  ...["Skill rating", "Attribute rating", "Penalty", "Next check"],
];
/** These say who is who, and who is hidden. */
const STRUCTURE = ["Name", "Clock", "ID", "Visibility", "Owner", "Organization", "Role", "Serves", "Partnership"];

const otherNumber = (value: number) => (value === 1 ? 2 : 1);

function other(value) {
  if (typeof value === "number") return otherNumber(value);
  if (typeof value !== "string") return value;
  return /^-?\d+$/.test(value) ? String(otherNumber(Number(value))) : `Other ${value.length}`;
}

function scrambleCells({ grids }, rows: Tracked[], viewer?: Tracked, isForPage = false) {
  for (const row of rows.filter(({ isDeleted }) => !isDeleted)) {
    const [headers, ...lines] = grids[row.table].values;
    const cells = lines.find((line) => String(line[headers.indexOf("ID")]).startsWith(row.id));
    // That an open asset has ended with its owner is the asset's own news.
    const hasEnded = String(cells[headers.indexOf("Status")]).startsWith("Ended");
    const isHidden = levelOf(row, viewer) !== "open" && !hasEnded;
    const isOwn = row === viewer || (row.parent === viewer && !isHidden);
    for (const [n, header] of headers.entries()) {
      // An organization's Penalty makes its member's check compulsory, which they are told.
      if (isForPage && (isOwn ? ON_OWN_PAGE.includes(header) : row === viewer.parent && header === "Penalty")) continue;
      const isScrambled = isHidden ? !STRUCTURE.includes(header) : NEVER_SHOWN.includes(header);
      if (isScrambled && (cells[n] !== "" || NEVER_SHOWN.includes(header)))
        cells[n] = other(header === "Nudges" ? Number(cells[n]) : cells[n]);
    }
  }
}

function scrambleEntry(entry, world: SecretCampaign, viewer?: Tracked, isForPage = false) {
  const levels = (ref) =>
    [world.rows, world.asThen.get(entry.number)].map((rows) => {
      const row = rows.find(({ id }) => id === ref.id);
      return row
        ? levelOf(
            row,
            rows.find(({ id }) => id === viewer?.id),
          )
        : "open";
    });
  const isViewers = (ref) =>
    [world.rows, world.asThen.get(entry.number)].every((rows) => {
      const row = rows.find(({ id }) => id === ref.id);
      return (
        viewer && (row.id === viewer.id || (row.parent?.id === viewer.id && row.mark !== "Secret" && !row.isDeleted))
      );
    });
  const { telling = {}, check, who } = entry;
  const isOwn = who[0] && isViewers(who[0]);
  const isUnseen = (ref) => telling.unseen && !isOwn && ref.id === who[0]?.id;
  const isHidden = (ref) => isUnseen(ref) || levels(ref).some((level) => level !== "open");
  const involvesHidden = [...who, entry.target ?? [], entry.about ?? [], entry.changes].flat().some(isHidden);

  // A reroll's changes are told net of the first roll's, so the amounts keep their signs.
  for (const change of entry.changes.filter((each) => isHidden(each) || NEVER_SHOWN.includes(each.column))) {
    if (change.by) Object.assign(change, { by: change.by * 3, before: 7, after: 7 + change.by * 3 });
    else for (const side of ["before", "after"]) change[side] = change[side] && `${change[side]} again`;
  }
  for (const reading of entry.readings) Object.assign(reading, { numbers: [], texts: [] });
  Object.assign(entry, {
    why: "Other",
    remarks: "Other",
    throws: [],
    terms: isForPage && isOwn ? entry.terms : undefined,
  });
  if (entry.terms && involvesHidden) entry.terms.dc = 99;
  if (entry.telling) entry.story = "Other";
  if (check) Object.assign(check, { dice: 1, modifiers: [], basis: undefined, againstFrom: "Other" });
  if (check && (involvesHidden || !isOwn)) Object.assign(check, { difficulty: 99, against: "DC 99" });
  if (check && !isOwn) check.total = 99;
  if (telling.learned && !isOwn) telling.learned = ["Other"];
  if (involvesHidden) Object.assign(telling, { stories: [["Other"]], detail: "Other" });
  for (const quote of [...(telling.stories ?? []), ...(telling.rumours ?? [])].flat()) {
    const isHiddenCell = quote.source === "cell" && (isHidden(quote.row) || NEVER_SHOWN.includes(quote.column));
    if (isHiddenCell || (quote.source === "check" && involvesHidden)) quote.text = other(quote.text);
  }
  if (isUnseen(who[0] ?? {}) || entry.kind === "trigger") entry.action = "Other";
}

/** Spreads the entries' numbers out, and puts a deed between two Secret rows into each gap. */
function addSecretEntries(news, secret: Tracked[]) {
  const [actor, target = actor] = secret.map(({ table, id, words }) => ({ table, id, name: words[0] }));
  const model = news.entries.find(({ kind }) => kind === "roll");
  news.entries = news.entries.flatMap((entry) => {
    for (const link of ["number", "reverses", "cause"]) entry[link] &&= entry[link] * 2;
    const changes = [{ ...target, column: "Might", before: 1, after: 2, by: 1 }];
    const deed = { ...model, who: [actor], target, about: [], changes, telling: {}, falls: [], hidden: [], owners: [] };
    return [entry, { ...deed, number: entry.number + 1, turn: entry.number % 4 ? entry.turn : "Week 99" }];
  });
}

export function scrambled(original, world: SecretCampaign, viewer?: Tracked, isForPage = false) {
  const news = structuredClone(original);
  const secret = world.rows.filter((row) => levelOf(row, viewer) === "Secret");
  scrambleCells(news, world.rows, viewer, isForPage);
  for (const entry of news.entries) scrambleEntry(entry, world, viewer, isForPage);
  addSecretEntries(news, secret);
  // What was learned is told as it was written.
  const learned = news.entries.map(({ telling }) => telling?.learned);
  let json = JSON.stringify(news);
  // The GM has given out a name that is part of a Public row's.
  const given = world.rows.filter((row) => row.mark === "Public" && !row.isDeleted).map(({ namedAfter }) => namedAfter);
  for (const word of secret.filter((row) => !given.includes(row)).flatMap(({ words }) => words))
    json = json.replace(new RegExp(word, "gi"), world.newWord());
  const renamed = JSON.parse(json);
  for (const [n, texts] of learned.entries()) if (texts) renamed.entries[n].telling.learned = texts;
  return renamed;
}
