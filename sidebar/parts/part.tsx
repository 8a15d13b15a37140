import type { ComponentChildren, JSX } from "preact";

/** A titled piece of a section. */
export function Part({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="part">
      <h3>{title}</h3>
      {children}
    </div>
  );
}
