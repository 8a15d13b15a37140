/** How an outcome stands in a Result, as in `Raid: Success, 16 against 8`. The cell's colour rules match this text. */
export function outcomeFragment(outcome: string): string {
  return `: ${outcome}, `;
}
