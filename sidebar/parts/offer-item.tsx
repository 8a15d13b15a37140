import type { ComponentChildren, JSX } from "preact";

interface Props {
  action: string;
  chance: string;
  isChosen: boolean;
  isBarred?: boolean;
  onChoose(): void;
  children?: ComponentChildren;
}

/** One action in a list of them, with its chance. */
export function OfferItem({ action, chance, isChosen, isBarred, onChoose, children }: Props): JSX.Element {
  return (
    <div class={isChosen ? "offer chosen" : "offer"}>
      <label class={isBarred ? "barred" : undefined}>
        <input type="radio" name="action" checked={isChosen} onChange={onChoose} />
        <span>{action}</span>
        <span class="chance">{chance}</span>
      </label>
      {children}
    </div>
  );
}
