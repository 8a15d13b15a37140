/** Matches a Result whose first line is a check with this outcome. `rest` is a pattern for what follows on that line. */
export const rolled = (outcome: string, rest = "") => new RegExp(`^(?!Not rolled|Waiting|»).*: ${outcome}, .*${rest}`);

/** Matches a Result whose first line is an action that was done, and no warning. */
export const DONE = /^(?!Not rolled|Waiting|Already|This sacrifice|»).*\. #\d+/;
