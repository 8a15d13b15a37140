// Other ways that people write a plan. As with steps, none is accepted: they let a refusal show the nearest that works.

/** Texts to try in place of a plan that cannot be read. `health` is the header by which a row is weak or strong. */
export function rewordedPlans(text: string, health: string): string[] {
  const plain = text
    .replace(
      /(^|; ?)if ([^;]+?),? then ([^;]+?)(?:,? (?:else|otherwise) ([^;]+))?(?=$|;)/gi,
      (_, start, test, yes, no) => `${start}${yes} if ${test}${no ? `; ${no}` : ""}`,
    )
    .replace(/ unless ([^;]+)/gi, (_, test) => ` if not ${/ (and|or) /.test(test) ? `(${test})` : test}`)
    .replace(/ (?:when|whenever|while) /gi, " if ")
    .replace(/ against /gi, " on ")
    .replace(/ on (?:an|any|a random) enemy\b/gi, " on one of Enemies")
    .replace(/ on (?:any|a|another) faction(?=$|;)/gi, " on anyone if Target's Owner is blank")
    .replace(/ on (?:any|an) asset(?=$|;)/gi, " on anyone if Target's Owner is not blank")
    .replace(/ on anyone (?:whose|where) ([^;]+)/gi, (whole, test) =>
      / (and|or|if) /.test(test) ? whole : ` on anyone if Target's ${test}`,
    )
    .replace(/ (?:except(?: for)?|other than|apart from|but not) /gi, " but ")
    .replace(/ or (?:waits?|pass(?:es)?|rests?|do(?:es)? nothing)(?=$|;| if )/gi, " or nothing")
    .replace(
      / on (?:the )?(weakest|strongest)(?: \w+)??(?=$|;| if | or )/gi,
      (_, which) => ` on anyone with the ${/^w/i.test(which) ? "lowest" : "highest"} ${health}`,
    )
    .replace(/ on (?:the )?easiest(?: target)?\b/gi, " on anyone with the best chance")
    .replace(
      / on (?:whoever|the one|the row|the target|someone) (?:has|with) | on (?=(?:the )?(?:lowest|highest) )/gi,
      " on anyone with ",
    )
    .replace(/ with (?:the )?(?:best|highest|greatest) (?:chances?|odds)(?: of success)?/gi, " with the best chance")
    .replace(/ with (?:the )?(?:lowest|least|fewest|smallest) /gi, " with the lowest ")
    .replace(/ with (?:the )?(?:highest|most|greatest|largest|biggest) /gi, " with the highest ")
    .replace(/( with the (?:best chance|(?:lowest|highest) [^;]+?))( but [^;]+?)(?=$|;| if | or )/gi, "$2$1");
  const words = / on /i.test(plain) ? [] : plain.split(" ");
  return [
    plain,
    plain.replace(/ to (?=\p{L})/giu, " with "),
    plain.replace(/(^|; )(\S+) (?:an? )?(?!on |with |if |or |at |for )/gi, "$1$2 with "),
    plain.replace(/,? (?:then|else|otherwise) |, /gi, "; "),
    plain.replace(/(^|; )([^;]+?) on ([^;]+?) or ([^;]+)/gi, "$1$2 on $3 or $2 on $4"),
    ...words.slice(1, 6).map((_, n) => [...words.slice(0, n + 1), "on", ...words.slice(n + 1)].join(" ")),
  ].filter((each) => each !== text);
}
