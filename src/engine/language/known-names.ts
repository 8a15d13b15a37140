// The tabs and columns that the engine knows by name.

export const ORGANIZATIONS = "Organizations";
export const TRIGGERS = "Triggers";
export const CLOCKS = "Clocks";

export const OWNER = "Owner";
export const CONDITIONS = "Conditions";
export const PLAN = "Plan";
/** Lists the triggers whose tests held when last judged, so that one that stays true does not fire each turn. */
export const TRIGGERED = "Triggered";

/** No outcome may be called by one of these, since its column would be taken for that one. */
export const RULE_HEADERS = [
  "Action",
  "Score",
  "Dice",
  "Against",
  "Needs",
  "Asks for",
  "Description",
  "From",
  "To",
  "Event",
  "Tier",
];
