// A small campaign with a player, a Public rival, a Name only one and a Secret one.

import { addColumn, withRivals } from "../support/games.ts";
import { linkFor } from "../support/pages.ts";

export const [OWLS, OAK, RATS, MOTHS] = ["Owls", "Oak", "Rat Kings", "Moth Cult"];

export function table(owls: Record<string, unknown> = {}) {
  const campaign = withRivals(
    { Name: OWLS, Might: 3, Level: 3, Treasury: 100, ...owls },
    { Name: OAK, Recon: 2, Level: 3, Treasury: 50, Visibility: "Public" },
    { Name: RATS, Recon: 4, Level: 3, Treasury: 7331, Visibility: "Name only" },
    { Name: MOTHS, Level: 3, Treasury: 9173, Visibility: "Secret" },
  );
  return { campaign, orgs: campaign.orgs, player: linkFor(campaign, OWLS) };
}

/** The same, with a hidden column called Heat and an action called Plot. */
export function withAction(action: Record<string, unknown>) {
  const world = table();
  addColumn(world.orgs, "Heat", 4417, 4418, 4419, 4420);
  world.campaign.table("Actions").add({ Action: "Plot", Score: "Might", ...action });
  return world;
}
