export { needsUpgrade, upgradeCampaign } from "./upgrade.ts";
