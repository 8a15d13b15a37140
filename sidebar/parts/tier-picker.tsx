import type { JSX } from "preact";
import type { Tier } from "../../src/engine/model/tiers.ts";
import { Select } from "./controls.tsx";

interface Props {
  tiers: readonly Tier[];
  value: string;
  onChange(value: string): void;
}

export function TierPicker({ tiers, value, onChange }: Props): JSX.Element {
  const options = tiers.map(
    ({ tier, name, dc }) => [String(tier), `${tier}${name ? ` ${name}` : ""}, DC ${dc}`] as const,
  );
  return <Select label="Tier" value={value} options={options} onChange={onChange} />;
}
