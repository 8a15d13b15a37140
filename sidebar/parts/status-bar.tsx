import type { JSX } from "preact";
import type { SidebarState } from "../connection.ts";
import { Button } from "./controls.tsx";

const DOING: Record<string, string> = {
  open: "Opening the campaign…",
  roll: "Rolling…",
  sacrifice: "Rolling again…",
  endTurn: "Ending the turn…",
  audit: "Reading the whole Log…",
  setUp: "Adding the tabs…",
};

export function StatusBar({
  busy,
  notice,
  onDismiss,
}: Pick<SidebarState, "busy" | "notice"> & { onDismiss(): void }): JSX.Element {
  return (
    <div class="status" role="status">
      {busy && <p class="working">{DOING[busy.type] ?? "Working…"}</p>}
      {notice && (
        <div class={`notice ${notice.tone}`}>
          <p>{notice.text}</p>
          {notice.retry ? <Button onClick={notice.retry}>Try again</Button> : <Button onClick={onDismiss}>OK</Button>}
        </div>
      )}
    </div>
  );
}
