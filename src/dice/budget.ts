/** Thrown when exact odds would take too long. The roll itself is still fine. */
class TooLarge {}

/** Steps that are never charged to the shared budget, so that heavy house rules cannot starve ordinary actions. */
const OWN_STEPS = 2_000;

/** A limit on the work spent on exact odds. Steps beyond the first few are also charged to the `shared` budget. */
export class Budget {
  private spent = 0;

  constructor(
    private readonly most: number,
    private readonly shared?: Budget,
  ) {}

  spend(steps: number): void {
    if (this.spent + steps > this.most) throw new TooLarge();
    if (this.spent + steps > OWN_STEPS) this.shared?.spend(steps);
    this.spent += steps;
  }
}

/** The work's result, or undefined if it runs out of budget. */
export function unlessTooLarge<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof TooLarge) return undefined;
    throw error;
  }
}
