import type { Alert, Button, Toast } from "../google/desk.ts";
import { byId, element, titleBar } from "./dom.ts";

const LABELS: Record<Button, string> = { OK: "OK", CANCEL: "Cancel", YES: "Yes", NO: "No", CLOSE: "Close" };

export function openDialog(title: string, ...content: Node[]): HTMLDialogElement {
  const dialog = element("dialog", { className: "box", ariaLabel: title });
  dialog.append(
    titleBar(title, () => dialog.close()),
    ...content,
  );
  dialog.addEventListener("close", () => dialog.remove());
  // Univer listens to the whole window, and would take Enter and Escape for itself.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function showAlert({ title, prompt, buttons }: Alert): Promise<Button> {
  const choices = buttons.map((button, index) =>
    element(
      "button",
      { className: index ? "plain" : "primary", autofocus: index === 0, onclick: () => dialog.close(button) },
      LABELS[button],
    ),
  );
  const dialog = openDialog(title, element("p", {}, prompt), element("footer", {}, ...choices));
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve((dialog.returnValue || "CLOSE") as Button));
  });
}

export function showProblem(error: Error): void {
  void showAlert({ title: "There was a problem", prompt: error.message, buttons: ["OK"] });
}

let toastTimer: number | undefined;

/** A new toast replaces the last. One with a negative time stays until it is clicked. */
export function showToast({ title, message, seconds }: Toast): void {
  const toast = byId("toast");
  const hide = (): void => toast.replaceChildren();
  toast.replaceChildren(element("strong", {}, title), message);
  toast.onclick = hide;
  clearTimeout(toastTimer);
  if (seconds > 0) toastTimer = window.setTimeout(hide, seconds * 1000);
}

export function copyButton(label: string, text: () => string | Promise<string>): HTMLButtonElement {
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(await text());
    button.textContent = "Copied";
  };
  const button = element("button", { className: "plain", onclick: () => copy().catch(showProblem) }, label);
  return button;
}

export function showInstallSteps(): void {
  const button = copyButton("Copy the script", async () => (await fetch("script")).text());
  Object.assign(button, { className: "primary", autofocus: true });
  const steps = byId<HTMLTemplateElement>("install-steps").content.cloneNode(true);
  openDialog("Install in Google Sheets", steps, element("footer", {}, button));
}
