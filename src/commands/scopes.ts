/** Google's consent screen has a checkbox for each of our two scopes, and a user may tick only one. */
export const GRANT_BOTH =
  "Guildsheet has only one of the two permissions that it needs. Remove it at myaccount.google.com/connections, choose its menu item again, and tick both boxes when Google asks.";

/** Detects Google's missing-scope error by the scope's URL, since the rest of the message is localized. */
export function lacksScope(message: string): boolean {
  return /googleapis\.com\W+auth\W/.test(message);
}
