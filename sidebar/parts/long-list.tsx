import type { JSX } from "preact";
import { useState } from "preact/hooks";

const AT_A_TIME = 40;

/** Shows the first few items, with a link for more. */
export function LongList({
  label,
  first,
  items,
}: {
  label: string;
  first: number;
  items: JSX.Element[];
}): JSX.Element | null {
  const [count, setCount] = useState(first);
  if (items.length === 0) return null;
  // If only one item would be hidden, show it instead of the link.
  const shown = items.length === count + 1 ? items : items.slice(0, count);
  return (
    <ul class="lines" aria-label={label}>
      {shown}
      {items.length > shown.length && (
        <li>
          <button type="button" class="link" onClick={() => setCount(count + AT_A_TIME)}>
            and {items.length - shown.length} more
          </button>
        </li>
      )}
    </ul>
  );
}
