import type { Connection } from "./connection.ts";
import { showAlert } from "./dialogs.ts";
import { byId } from "./dom.ts";

const TITLE = "Open as a player";

const tell = (prompt: string): void => void showAlert({ title: TITLE, prompt, buttons: ["OK"] });

async function openAsPlayer(ask: Connection["ask"]): Promise<void> {
  // Browsers allow a new window only during the click, so it opens empty and gets its address later.
  const phone = window.open("", "_blank", "popup,width=360,height=740");
  if (!phone) return tell("Your browser blocked the window. Allow pop-ups for this page, and try again.");
  phone.document.title = TITLE;
  phone.document.body.textContent = "Making a player's link…";
  try {
    const link = (await ask({ type: "playerLink" })) as string;
    if (phone.closed) return;
    phone.location.replace(link);
    phone.opener = null;
  } catch (error) {
    phone.close();
    tell((error as Error).message);
  }
}

export function showOpenAsPlayer(ask: Connection["ask"]): void {
  const button = byId<HTMLButtonElement>("open-as-player");
  button.hidden = false;
  button.onclick = async () => {
    button.disabled = true;
    await openAsPlayer(ask);
    button.disabled = false;
  };
}
