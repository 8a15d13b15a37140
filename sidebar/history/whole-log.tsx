import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useCampaign } from "../campaign.ts";

/** The sidebar opens with only the latest entries. This fetches the rest, if needed, and tells whether all are there. */
export function useWholeLog(isNeeded = true): boolean {
  const { firstLoaded, loadWholeLog, notice } = useCampaign();
  const hasWholeLog = firstLoaded === 1;
  const shouldLoad = isNeeded && !hasWholeLog && !notice?.retry;
  useEffect(() => {
    if (shouldLoad) void loadWholeLog();
  }, [shouldLoad, loadWholeLog]);
  return hasWholeLog;
}

/** Holds back a view that would be wrong on part of the Log. */
export function WithWholeLog({ children }: { children: ComponentChildren }): ComponentChildren {
  return useWholeLog() ? children : <p class="quiet">Reading the earlier entries…</p>;
}
