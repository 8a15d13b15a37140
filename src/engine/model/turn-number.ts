import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";

export function turnNumber(draft: Draft, { turnSetting }: { turnSetting: string }): number {
  const field: Field = draft.setting(turnSetting);
  return field.whole(0) ?? field.refuse("is empty: type the number of the current turn.");
}
