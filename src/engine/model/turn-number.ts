import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";

function parseTurn(field: Field): number {
  return field.whole(0) ?? field.refuse("is empty: type the number of the current turn.");
}

/** From the row of Settings that counts turns. */
export function turnIn(setting: Row): number {
  return setting.read("Value", parseTurn);
}

export function turnNumber(draft: Draft, { turnSetting }: { turnSetting: string }): number {
  return turnIn(draft.settingRow(turnSetting));
}
