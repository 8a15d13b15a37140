import type { Campaign } from "../support/campaign.ts";
import { addColumn, setTemplates } from "../support/games.ts";

/** Location is shown, and Hit is not. */
export const GROWTH = [
  {
    Action: "Hire",
    Success: "Treasury -Template's Cost; Create Template; Set New's Location to Location",
    details: ["Levy", "Levy", "Mole", "Herald"],
  },
  { Action: "Muster", Score: "Might", Success: `Create "Levy"; New's Might +Hit`, Failure: 'Create "Mole"' },
  {
    Action: "Seize",
    Score: "Might",
    Success: "Set Target's Owner to Name",
    Failure: "Set Location to Target's Location",
  },
  { Action: "Unmask", Success: `Set Target's Visibility to "Public"` },
  { Action: "Move", Success: "Set Location to Detail", Needs: "Detail is Thule or Vega", details: ["Thule", "Vega"] },
  { Action: "Drill", Score: "Might", Against: "10 + count of assets", Success: "Each asset's Might +1" },
  { Action: "Tax", Success: "Treasury +sum of assets' Hit + count of Target's assets" },
];

export function addGrowth(campaign: Campaign) {
  addColumn(campaign.orgs, "Location", "Thule", "Vega", "Thule", "Orrin", "Orrin");
  campaign.table("Actions").add(...GROWTH);
  campaign.settings.type("Also shown", "Value", "Location, Owner");
  campaign.sheet.click("Set up Minions rules");
  setTemplates(
    campaign,
    { Template: "Levy", Cost: 1, Level: 1, Might: 1 },
    { Template: "Mole", Cost: 2, Level: 1, Visibility: "Secret" },
    { Template: "Herald", Cost: 3, Level: 1, Visibility: "Public" },
  );
}
