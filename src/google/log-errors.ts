/** Runs work whose failure must not stop or spoil the command. */
export function logErrors<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    console.error(error);
    return undefined;
  }
}
