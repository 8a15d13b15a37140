import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { linkedRows } from "../../src/commands/pages/for-gm.ts";
import { LIMITS } from "../../src/common/limits.ts";
import { unlessRefused } from "../../src/common/refusal.ts";
import { counted, listedFew } from "../../src/common/text.ts";
import type { Game } from "../../src/engine/game/game.ts";
import type { Forecast } from "../../src/forecast/forecast.ts";
import { calculatedColumns } from "../../src/forecast/formula-cells.ts";
import { type Party, partyOf } from "../../src/forecast/weights.ts";
import { useCampaign } from "../campaign.ts";
import { Button, Select } from "../parts/controls.tsx";
import { Fold } from "../parts/fold.tsx";
import { Part } from "../parts/part.tsx";
import { Hindrances, Likely, Pairs } from "./findings.tsx";
import { Numbers } from "./numbers.tsx";
import { Story } from "./story.tsx";
import { useForecast } from "./use-forecast.ts";
import { WhatIfResults } from "./what-if.tsx";
import { EMPTY_FORM, type FormState, WhatIfForm, withCurrentRow } from "./what-if-form.tsx";

const USUAL_TURNS = 4;

interface Props {
  game: Game;
  turns: number;
  form: FormState;
  onForm(form: FormState): void;
}

function useParty(game: Game): Party {
  const { draft, players } = useCampaign();
  return partyOf(draft.table(game.actors), linkedRows(draft, game, players));
}

function Results({ forecast, game, turns, form, onForm }: Props & { forecast: Forecast }): JSX.Element {
  const { world, hasAnyStep, hindrances } = forecast;
  const party = useParty(game);
  const calculated = useMemo(() => calculatedColumns(world), [world]);
  const span = turns === 1 ? `this ${world.turnWord}` : `the next ${counted(turns, world.turnWord)}`;
  return (
    <>
      <Hindrances forecast={forecast} />
      {!hasAnyStep && (
        <p>
          Nothing will happen in {span}
          {hindrances.size > 0
            ? "."
            : ", since no row has an order or a plan that it can carry out, and nothing else is due."}
        </p>
      )}
      {hasAnyStep && (
        <>
          <Likely forecast={forecast} party={party} />
          <Pairs forecast={forecast} party={party} />
          <Part title="Where each number goes">
            <Numbers forecast={forecast} party={party} />
          </Part>
        </>
      )}
      {hasAnyStep && calculated.length > 0 && (
        <p class="quiet">
          Your formulas in {listedFew(calculated, 4)} keep today's values here, apart from what rolls add.
        </p>
      )}
      <Fold title="What if" small open={form.submitted !== undefined}>
        <WhatIfForm game={game} form={form} onForm={onForm} />
        {form.submitted && <WhatIfResults now={forecast} party={party} whatIf={form.submitted} />}
      </Fold>
      {hasAnyStep && (
        <Fold title={`One possible ${world.turnWord === "week" && turns === 4 ? "month" : "future"}`} small>
          <Story game={game} turns={turns} />
        </Fold>
      )}
    </>
  );
}

function Futures({ onTurns, ...props }: Props & { onTurns(turns: number): void }): JSX.Element {
  const { draft } = useCampaign();
  const { game, turns } = props;
  const { value: forecast, isDone, refusal } = useForecast(game, turns);
  const word = unlessRefused(() => game.turnName(draft).toLowerCase()) ?? "turn";
  const options = Array.from({ length: LIMITS.turnsAhead }, (_, n) => [`${n + 1}`, counted(n + 1, word)] as const);
  return (
    <div class="stack ahead" aria-busy={!isDone && !refusal}>
      <h2 class="unseen">Look ahead</h2>
      <div class="spread">
        <Select label="The next" value={String(turns)} options={options} onChange={(value) => onTurns(Number(value))} />
        {!refusal && (
          <p class="quiet">
            {forecast ? `${counted(forecast.futures, "future")} ${isDone ? "played" : "so far…"}` : "Playing…"}
          </p>
        )}
      </div>
      {refusal && <p class="callout">{refusal.message}</p>}
      {forecast && <Results forecast={forecast} {...props} />}
    </div>
  );
}

/** By game. The GM's choices outlast a visit to another view. */
const lastAsked = new Map<Game, { turns: number; form: FormState }>();

/** What the world will do if nobody touches the file. It is all worked out here, and writes nothing. */
export function LookAhead({ game }: { game: Game }): JSX.Element {
  const { file, draft, send } = useCampaign();
  const [asked, setAsked] = useState(lastAsked.get(game) ?? { turns: USUAL_TURNS, form: EMPTY_FORM });
  lastAsked.set(game, asked);
  const [looks, setLooks] = useState(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it is the file as it was at the last look
  const playedFrom = useMemo(() => file, [looks]);
  const form = useMemo(() => withCurrentRow(draft, game, asked.form), [draft, game, asked.form]);
  if (file === playedFrom)
    return (
      <Futures
        game={game}
        turns={asked.turns}
        onTurns={(turns) => setAsked({ form, turns })}
        form={form}
        onForm={(changed) => setAsked({ turns: asked.turns, form: changed })}
      />
    );
  // A poll reads one tab at a time, so read them all first, or the same change could stop it again.
  const lookAgain = (): unknown => send({ type: "look" }, () => setLooks(looks + 1));
  return (
    <>
      <p class="callout" role="status">
        The sheet has changed, so those futures no longer hold.
      </p>
      <Button onClick={lookAgain}>Look again</Button>
    </>
  );
}
