import type { JSX } from "preact";
import { Button } from "./controls.tsx";

export interface Notice {
  text: string;
  tone: "done" | "refused" | "failed";
  retry?: () => void;
}

const DOING: Record<string, string> = {
  open: "Opening the campaign…",
  roll: "Rolling…",
  order: "Sending the order…",
  sacrifice: "Rolling again…",
  endTurn: "Ending the turn…",
  audit: "Reading the whole Log…",
  setUp: "Adding the tabs…",
};

interface Props {
  /** The command in flight. */
  busy?: { type: string };
  notice?: Notice;
  onDismiss(): void;
}

export function StatusBar({ busy, notice, onDismiss }: Props): JSX.Element {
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
