import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { rowOf } from "../../src/commands/pages/linked-rows.ts";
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
import { EMPTY_FORM, type FormState, WhatIfForm } from "./what-if-form.tsx";

const USUAL_TURNS = 4;

interface Props {
  game: Game;
  turns: number;
  form: FormState;
  onForm(form: FormState): void;
}

function useParty(game: Game): Party {
  const { draft, players } = useCampaign();
  const linked = (players?.rows ?? []).flatMap((link) => unlessRefused(() => rowOf(draft, link)) ?? []);
  return partyOf(draft.table(game.actors), linked);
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

/** What the world will do if nobody touches the file. It makes no call to the spreadsheet. */
export function LookAhead({ game }: { game: Game }): JSX.Element {
  const { file } = useCampaign();
  const [playedFrom, setPlayedFrom] = useState(file);
  const [turns, setTurns] = useState(USUAL_TURNS);
  const [form, setForm] = useState(EMPTY_FORM);
  if (file === playedFrom) return <Futures game={game} turns={turns} onTurns={setTurns} form={form} onForm={setForm} />;
  return (
    <>
      <p class="callout" role="status">
        The sheet has changed, so those futures no longer hold.
      </p>
      <Button onClick={() => setPlayedFrom(file)}>Look again</Button>
    </>
  );
}
