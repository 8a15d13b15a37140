import { useLayoutEffect, useRef } from "preact/hooks";
import { deepEqual } from "../../src/common/equal.ts";

/** Keeps a value's identity while its contents are the same, so that it can be a memo's dependency. */
export function useSameWhileEqual<T>(value: T): T {
  const kept = useRef(value);
  if (!deepEqual(kept.current, value)) kept.current = value;
  return kept.current;
}

/** Typing a modifier can re-sort the list, and in some browsers a field that is moved loses the focus. */
export function useKeptFocus(): void {
  const focused = document.activeElement;
  useLayoutEffect(() => {
    if (focused instanceof HTMLElement && focused.isConnected && document.activeElement === document.body)
      focused.focus();
  });
}
