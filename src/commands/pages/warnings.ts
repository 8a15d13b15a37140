import { unique } from "../../common/lists.ts";
import type { Links } from "../../store/links.ts";

const OLD_DEPLOYMENT =
  "The players' pages still run the script that you had before, so they are closed. In Extensions > Apps Script, choose Deploy > Manage deployments > Edit > New version > Deploy, and then open a link.";

/** What the GM has to put right for the players' pages. It reads no cell. */
export function pageWarnings(links: Links): string[] {
  const all = links.all();
  const faults = unique(all.flatMap((link) => Object.values(links.faultsOf(link))));
  return [
    ...(all.length > 0 && links.isDeploymentOld ? [OLD_DEPLOYMENT] : []),
    ...faults.map((fault) => `A player's page was stopped. ${fault}`),
  ];
}
