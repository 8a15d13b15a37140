// What the GM is told of the players' pages during play.

import { unique } from "../../common/lists.ts";
import { unlessRefused } from "../../common/refusal.ts";
import type { Game } from "../../engine/game/game.ts";
import { playersOf } from "../../log/standings.ts";
import type { Link, Links } from "../../store/links.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Row } from "../../tables/table.ts";
import { playerKey, rowOf } from "./linked-rows.ts";

/** What the sidebar knows of the links, which is not their keys. */
export interface LinkedPlayers {
  rows: Omit<Link, "key">[];
  warnings: string[];
}

const HOW_TO_REDEPLOY =
  "The players' pages still run the script that you had before, so they are closed. In Extensions > Apps Script, choose Deploy > Manage deployments > Edit > New version > Deploy, and then open a link.";

/** What the GM has to put right for the players' pages. It reads no cell. */
export function pageWarnings(links: Links): string[] {
  const all = links.all();
  const faults = unique(all.flatMap((link) => Object.values(links.faultsOf(link))));
  return [
    ...(all.length > 0 && links.isDeploymentOld ? [HOW_TO_REDEPLOY] : []),
    ...faults.map((fault) => `A player's page has met a fault. ${fault}`),
  ];
}

export function linkedPlayers(links: Links): LinkedPlayers | undefined {
  const rows = links.all().map(({ key: _, ...row }) => row);
  return rows.length > 0 ? { rows, warnings: pageWarnings(links) } : undefined;
}

/** The rows of one game that have players' links. */
export function linkedRows(draft: Draft, game: Game, players: LinkedPlayers | undefined): Row[] {
  return (players?.rows ?? []).flatMap(
    (link) => (link.table === game.actors && unlessRefused(() => rowOf(draft, link))) || [],
  );
}

/** The names of a game's players, by whether any row of theirs has neither acted nor been given an order. */
export function whoHasOrdered(
  draft: Draft,
  game: Game,
  players: LinkedPlayers | undefined,
): { done: string[]; awaited: string[] } {
  const linked = linkedRows(draft, game, players);
  const idle = linked.length > 0 ? game.view.glance(draft).yetToAct.filter((row) => !row.text("Action")) : [];
  const awaited = new Set(idle.flatMap((row) => [row, ...playersOf(draft, row)].map(playerKey)));
  const names = (isAwaited: boolean): string[] =>
    linked
      .filter((row) => awaited.has(playerKey(row)) === isAwaited)
      .sort((a, b) => a.index - b.index)
      .map(({ name }) => name);
  return { done: names(false), awaited: names(true) };
}
