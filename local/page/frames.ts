import type { Html } from "../google/desk.ts";
import { openDialog } from "./dialogs.ts";
import { byId, titleBar } from "./dom.ts";
import { type RunScript, sandboxed } from "./sandbox.ts";

export function showSidebar(page: Html, run: RunScript): void {
  const sidebar = byId("sidebar");
  const close = (): void => {
    sidebar.hidden = true;
    sidebar.replaceChildren();
  };
  sidebar.replaceChildren(titleBar(page.title, close), sandboxed(page, run, close));
  sidebar.hidden = false;
}

export function showDialog(page: Html, run: RunScript): void {
  const frame = sandboxed(page, run, () => dialog.close());
  Object.assign(frame, { width: page.width, height: page.height });
  const dialog = openDialog(page.title, frame);
}
