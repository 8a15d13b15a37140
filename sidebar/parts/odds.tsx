import type { JSX } from "preact";
import { percent, rounded, signed } from "../../src/common/text.ts";
import type { Odds, Stakes } from "../../src/engine/resolve/prepared-roll.ts";
import { modifiersText, oppositionText, toneOf } from "../../src/log/wording.ts";
import { OutcomeName } from "./outcome.tsx";

function StakesList({ stakes, isSure }: { stakes: Stakes; isSure: boolean }): JSX.Element {
  const expected = stakes.expected.filter(({ change }) => rounded(change, 2) !== 0);
  return (
    <>
      {expected.length > 0 && !isSure && (
        <p>
          <span class="quiet">On average </span>
          {expected.map(({ column, change }) => `${column}\u00a0${signed(rounded(change, 2))}`).join(", ")}
        </p>
      )}
      {!isSure &&
        stakes.changes?.map(({ name, chance }) => (
          <p key={name}>
            {name}: {percent(chance)}
          </p>
        ))}
      {stakes.dangers.map(({ name, chance }) => (
        <p key={name} class="callout">
          {name}: {percent(chance)}
        </p>
      ))}
    </>
  );
}

export function OddsPanel({ odds }: { odds: Odds }): JSX.Element {
  const { check, outcomes, stakes, areStakesHidden, withReroll, notes = [] } = odds;
  return (
    <div class="stack odds">
      {check && (
        <p>
          {check.dice}
          {modifiersText(check.modifiers)}
          {oppositionText(check)}
        </p>
      )}
      {outcomes.length > 1 && (
        <div class="bar" aria-hidden="true">
          {outcomes.map(({ name, countsAs, chance }) => (
            <span key={name} class={toneOf(countsAs)} style={{ flexGrow: chance * 1000 }} />
          ))}
        </div>
      )}
      <ul class="outcomes" aria-label="What can happen">
        {outcomes.map(({ name, countsAs, chance, effects, triggers }) => (
          <li key={name}>
            {countsAs && (
              <p class="spread">
                <OutcomeName name={name} countsAs={countsAs} />
                <strong>{percent(chance)}</strong>
              </p>
            )}
            <p class="effects">
              {(effects.length > 0 ? effects : ["Nothing changes"]).map((effect) => (
                <span key={effect}>{effect}</span>
              ))}
            </p>
            {triggers && <p class="sets-off">Could set off: {triggers.join(", ")}</p>}
          </li>
        ))}
      </ul>
      {stakes ? (
        <StakesList stakes={stakes} isSure={outcomes.length === 1 && !outcomes[0]?.countsAs} />
      ) : (
        <p class="quiet">
          {areStakesHidden
            ? "Some of what is at stake is not known."
            : "This is too large to work out exactly. It still rolls."}
        </p>
      )}
      {withReroll !== undefined && (
        <p>
          <span class="quiet">With a sacrifice if it fails </span>
          {percent(withReroll)}
        </p>
      )}
      {notes.map((note) => (
        <p key={note} class="quiet">
          {note}
        </p>
      ))}
    </div>
  );
}
