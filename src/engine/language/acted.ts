// The codec of an organization's Acted cell: `2 in week 3`, `Raid ×1: 2 in week 3` or `New in week 3`.

import { nameKey } from "../../common/text.ts";
import { actedMark } from "../../tables/marks.ts";

const ACTED = /^(?:(.+): )?(\d+|New) in [\p{L}\p{M} ]+ (\d+)$/u;
const ONE_ACTION = /(.+?) ×(\d+)(?:, |$)/g;

/** What a row has done in one turn. */
export interface TurnRecord {
  turn: number;
  actions: number;
  /** A rule made it in that turn, so it first acts in the next. */
  isNew: boolean;
  /** How often it has taken each action that has a Per turn. */
  limited: [action: string, times: number][];
}

export function parseTurnRecord(text: string): TurnRecord | undefined {
  const [, list = "", what, turn] = ACTED.exec(text) ?? [];
  if (!what) return undefined;
  const limited = (list.match(ONE_ACTION) ?? []).map((each): [string, number] => {
    const [, action = "", times] = new RegExp(ONE_ACTION.source).exec(each) ?? [];
    return [action, Number(times)];
  });
  return { turn: Number(turn), actions: Number(what) || 0, isNew: what === "New", limited };
}

export function turnRecordText({ turn, actions, isNew, limited }: TurnRecord, turnName: string): string {
  const list = limited.map(([action, times]) => `${action} ×${times}`).join(", ");
  return `${list && `${list}: `}${actedMark(isNew ? "New" : actions, turnName, turn)}`;
}

export function renamedInTurnRecord(text: string, from: string, to: string): string {
  const [, list] = ACTED.exec(text) ?? [];
  if (!list) return text;
  const renamed = list.replace(ONE_ACTION, (whole, action: string) =>
    nameKey(action) === nameKey(from) ? to + whole.slice(action.length) : whole,
  );
  return renamed + text.slice(list.length);
}
