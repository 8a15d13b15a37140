import type { JSX } from "preact";
import type { CountsAs } from "../../src/engine/model/rule-tabs.ts";
import { toneOf } from "../../src/log/wording.ts";

const SIGNS: Record<CountsAs, string> = { Success: "✓", Partial: "◐", Failure: "✕" };

/** An outcome's name, with a symbol and a colour for success, partial success or failure. */
export function OutcomeName({ name, countsAs }: { name: string; countsAs?: CountsAs }): JSX.Element {
  return (
    <span class={`outcome ${toneOf(countsAs) ?? ""}`}>
      <span aria-hidden="true">{countsAs ? SIGNS[countsAs] : "•"} </span>
      {name}
    </span>
  );
}
