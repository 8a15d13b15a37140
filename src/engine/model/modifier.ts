/** A number that is added to a check, with its name in the Log. */
export interface Modifier {
  label: string;
  value: number;
}
