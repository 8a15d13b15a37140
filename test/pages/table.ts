// A small campaign with a player, a Public rival, a Name only one and a Secret one.

import { withRivals } from "../support/games.ts";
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
