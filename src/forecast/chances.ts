// A share of the futures in words, no finer than their number can bear.

import { counted } from "../common/text.ts";

/** So many futures out of all that have been played. */
export interface Share {
  count: number;
  of: number;
}

/** A share's standard error is at most 11 in 100 with 20 futures, and 5 in 100 with 100. */
function partsFor(futures: number): number {
  return futures >= 100 ? 10 : futures >= 20 ? 5 : futures;
}

/** Such as 7 of 10. Rounding may give 0 or all. */
export function inParts({ count, of }: Share): Share {
  const parts = partsFor(of);
  return { count: Math.round((parts * count) / of), of: parts };
}

/** `in 7 futures of 10` */
export function shareText(share: Share): string {
  const { count, of } = inParts(share);
  if (share.count === share.of) return "in every future";
  if (count === of) return "in nearly every future";
  return count === 0 ? `in fewer than 1 future of ${of}` : `in ${counted(count, "future")} of ${of}`;
}

/** `7 of 10`, for a narrow column. */
export function shortShareText(share: Share): string {
  const { count, of } = inParts(share);
  if (share.count === 0 || share.count === share.of) return share.count === 0 ? "none" : "all";
  return count === of ? "nearly all" : count === 0 ? "a few" : `${count} of ${of}`;
}
