/** These limits keep any roll's Log entry within one cell, and bound the work per roll however long the roster is. */
export const MOST = {
  /** Per partnership. */
  partners: 20,
  /** Under one member or partnership, at all levels. */
  subordinates: 50,
  /** Above one subordinate. */
  masters: 10,
  /** Per roll. */
  helpers: 20,
  /** Per character. */
  organizations: 20,
} as const;
