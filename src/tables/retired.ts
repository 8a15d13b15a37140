/** The name for a tab that Guildsheet no longer uses. */
export function retiredName(tab: string): string {
  return `${tab.slice(0, 70)} (old)`;
}

/** Allows for the suffix that a tab gets when its name is taken. */
export function isRetiredName(tab: string): boolean {
  return / \(old\)( \(Guildsheet\)( \d+)?)?$/.test(tab);
}
