/** The script lock. Those who wait get it in the order they asked. */
export class ScriptLock {
  private holder?: object;
  private readonly waiting = new Map<object, (won: boolean) => void>();

  async acquire(run: object, milliseconds: number): Promise<boolean> {
    this.holder ??= run;
    if (this.holder === run) return true;
    return new Promise((resolve) => {
      const finish = (won: boolean): void => {
        clearTimeout(timer);
        this.waiting.delete(run);
        resolve(won);
      };
      const timer = setTimeout(finish, milliseconds, false);
      this.waiting.set(run, finish);
    });
  }

  /** Also gives up a place in the queue. */
  release(run: object): void {
    this.waiting.get(run)?.(false);
    if (this.holder !== run) return;
    const [next] = this.waiting;
    this.holder = next?.[0];
    next?.[1](true);
  }
}
