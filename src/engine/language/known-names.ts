// The tabs and columns that the engine knows by name.

export const ORGANIZATIONS = "Organizations";
export const TRIGGERS = "Triggers";
export const CLOCKS = "Clocks";
export const TEMPLATES = "Templates";
/** The tabs whose cells may hold effects. */
export const TABS_WITH_EFFECTS = ["Actions", "Events", TRIGGERS, CLOCKS];

export const OWNER = "Owner";
export const CONDITIONS = "Conditions";
export const PLAN = "Plan";
/** Lists the triggers that have fired and whose tests still hold, so that they do not fire again each turn. */
export const TRIGGERED = "Triggered";
/** A column of Actions that the GM adds by typing its header. */
export const PER_TURN = "Per turn";

/** An outcome may not have one of these names, since its column in Actions or Events would clash. */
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
