/** How to look up one kind of thing that has a name: rows, actions, scores, outcomes, triggers or the turn. */
export interface NameKind<T> {
  /** The things that have this name now. */
  present(text: string): readonly T[];
  /** The things that had it before they were renamed. */
  former?(text: string): readonly T[];
  /** Whether it belonged to something that has been deleted. */
  wasDeleted?(text: string): boolean;
}

/** `matches` has more than `thing` if the name is ambiguous. */
export type Resolved<T> = { matches: readonly T[] } & (
  | { status: "present" | "former"; thing: T }
  | { status: "gone" | "unknown"; thing?: undefined }
);

/** What a name that someone wrote refers to. A present name beats a former one, and a former one a deleted one. */
export function resolveName<T>(kind: NameKind<T>, text: string): Resolved<T> {
  const present = kind.present(text);
  if (present.length > 0) return { status: "present", thing: present[0] as T, matches: present };
  const former = kind.former?.(text) ?? [];
  if (former.length > 0) return { status: "former", thing: former[0] as T, matches: former };
  return { status: kind.wasDeleted?.(text) ? "gone" : "unknown", matches: [] };
}
