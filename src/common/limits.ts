/** The documented limits. They keep every command well inside Google's time and cell limits. */
export const LIMITS = {
  rosterRows: 5_000,
  ruleRows: 500,
  scores: 50,
  outcomes: 20,
  triggers: 50,
  templates: 200,
  rowsMadeInATurn: 100,
  /** The living assets that one rule may count or change, all of which its Log entry has to hold. */
  assets: 40,
  /** For one row, from one roll and all that it sets off. */
  eventsInAChain: 10,
  /** Per row. */
  conditions: 10,
  clockSize: 1_000,
  turnsAhead: 24,
  /** Rows times turns, in Look ahead and in ORG_FORECAST. */
  rowTurnsAhead: 12_000,
  rowTurnsInFormula: 300,
  textLength: 500,
  /** A list of names or conditions in one cell. */
  listLength: 2_000,
  /** The most that Sheets allows in a list. */
  dropdownItems: 500,
  formulaLength: 2_000,
  effectDepth: 20,
  effectSteps: 200,
  dice: 1_000,
  /** Dice that are kept, dropped, counted or exploded. */
  pool: 100,
  dieSides: 1_000_000,
  number: 1_000_000_000_000,
} as const;
