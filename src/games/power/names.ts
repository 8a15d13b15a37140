export const MEMBERS = "Members";
export const ORGANIZATIONS = "Power Organizations";
/** Both what a turn is called and the setting that counts them. */
export const ADVENTURE = "Adventure";

export const NEXT_CHECK = "Next check";

export const POWER_ACTIONS = ["Advance", "Help", "Take Control", "Nudge", "Rift", "Attack", "Use Power"] as const;
export const ROLES = ["Leader", "Member", "Subordinate"] as const;
export const CAREERS = ["Young", "Established", "Apex"] as const;
