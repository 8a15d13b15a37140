import { previewTurn } from "../commands/turn-preview.ts";
import { groupBy } from "../common/lists.ts";
import { refuse, unlessRefused } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import type { Glance } from "../engine/game/view.ts";
import { parseTurnRecord } from "../engine/language/acted.ts";
import { barOf } from "../engine/model/clocks.ts";
import { turnNumber } from "../engine/model/turn-number.ts";
import { mainGameIn } from "../store/formula-inputs.ts";
import { NO_CAMPAIGN, type Reader } from "../store/reader.ts";
import { single, type Value } from "../tables/arguments.ts";
import type { Draft } from "../tables/draft.ts";
import type { Field } from "../tables/field.ts";
import { ACTED } from "../tables/layout.ts";
import { actedIn, readActedMark } from "../tables/marks.ts";
import type { Row } from "../tables/table.ts";

const PARTS = ["turn", "clocks"] as const;

function turnTable(draft: Draft, game: Game, glance: Glance): Value[][] {
  const lines = groupBy(
    previewTurn(draft, game).filter(({ kind, refused }) => kind === "roll" || refused),
    ({ row }) => row,
  );
  const waiting = new Set(glance.yetToAct);
  const by = <T extends { row: Row }>(items: readonly T[]): Map<Row, T[]> => groupBy(items, ({ row }) => row);
  const [nearEnd, expiring, enemies] = [
    by(glance.nearEnd),
    by(glance.expiring),
    groupBy(glance.enemies, ([row]) => row),
  ];
  const rows = draft.table(game.actors).rows.map((row): Value[] => {
    const status = unlessRefused(() => game.view.profile(draft, row).status) ?? "";
    const doing = lines
      .get(row)
      ?.map(({ kind, text, planned, refused }) =>
        refused && kind === "roll" ? `Cannot: ${text}` : (planned?.deed ?? text),
      )
      .join(" ");
    const watch = [
      status,
      ...(nearEnd.get(row) ?? []).map(({ text }) => text),
      ...(expiring.get(row) ?? []).map(({ name }) => `${name} runs out`),
    ];
    const acted = actedIn(readActedMark(row.text(ACTED)), turnNumber(draft, game));
    const done = acted && (parseTurnRecord(row.text(ACTED))?.isNew ? "New" : "Has acted");
    return [
      row.name,
      doing ?? (waiting.has(row) ? "Yet to act" : done),
      watch.filter(Boolean).join("; "),
      (enemies.get(row) ?? []).map(([, { name }]) => name).join(", "),
    ];
  });
  return [["Name", `${game.turnName(draft)} ${turnNumber(draft, game)}`, "To watch", "Enemies"], ...rows];
}

/** The summary at the top of the sidebar's GM view, as a table. */
export function overview(reader: Reader, part: unknown): Value[][] {
  const argument: Field = single(part, "part");
  const which = argument.oneOf(PARTS) ?? argument.refuse('is empty: give it "turn" or "clocks".');
  const game = mainGameIn(reader) ?? refuse(NO_CAMPAIGN);
  const draft = reader.view([game]);
  const glance = game.view.glance(draft);
  if (which === "turn") return turnTable(draft, game, glance);
  const clocks = glance.clocks.map(({ row, owner, progress, size }) => [
    row.name,
    owner?.name ?? "",
    `${barOf(row)} ${progress} of ${size}`,
  ]);
  return [["Clock", "Owner", "Progress"], ...clocks];
}
