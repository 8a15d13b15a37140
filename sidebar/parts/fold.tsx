import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

interface Props {
  title: string;
  open?: boolean;
  small?: boolean;
  children: ComponentChildren;
}

/** A collapsible section. Its children are not rendered until it is opened. */
export function Fold({ title, open = false, small, children }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(open);
  useEffect(() => {
    if (open) setOpen(true);
  }, [open]);
  return (
    <details
      class={small ? "fold small" : "fold"}
      open={isOpen}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>{title}</summary>
      {isOpen && <div class="stack">{children}</div>}
    </details>
  );
}
