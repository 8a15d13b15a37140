import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { attempt, Refusal } from "../src/common/refusal.ts";
import { GAMES, gamesIn } from "../src/games/index.ts";
import { SET_UP_UNFINISHED } from "../src/store/reader.ts";
import type { Table } from "../src/tables/table.ts";
import { ActView } from "./act/view.tsx";
import { CampaignContext, draftOfCached, useCampaign } from "./campaign.ts";
import { useChosenRow } from "./chosen-row.ts";
import { Connection, INITIAL_STATE } from "./connection.ts";
import { GmView } from "./gm/view.tsx";
import { HistoryView } from "./history/view.tsx";
import { Button } from "./parts/controls.tsx";
import { RowPicker } from "./parts/row-picker.tsx";
import { StatusBar } from "./parts/status-bar.tsx";
import { Tabs } from "./parts/tabs.tsx";

function Welcome(): JSX.Element {
  const { send } = useCampaign();
  return (
    <section class="stack pad">
      <h2>No campaign yet</h2>
      <p>Choose the rules to play by. Set-up adds its own tabs, and changes none of yours.</p>
      {GAMES.filter(({ setup }) => setup.offered).map(({ name, setup: { offered } }) => (
        <Button key={name} onClick={() => send({ type: "setUp", ruleset: name })}>
          {offered === "first" ? `Set up ${name} rules` : `Set up ${name}`}
        </Button>
      ))}
      <p class="quiet">
        Have a table already? Open its tab and choose Guildsheet &gt; Set up &gt; Use this tab as organizations.
      </p>
    </section>
  );
}

function Views(): JSX.Element {
  const { draft, games, permissions } = useCampaign();
  const [view, setView] = useState("Act");
  // A missing or unreadable tab must not hide the rest of the campaign, or the list of faults.
  const read = games.map(({ actors }) => attempt(() => draft.table(actors).rows && draft.table(actors)));
  const tables = read.filter((each): each is Table => !(each instanceof Refusal));
  const fault = draft.manifest.settingUp ? SET_UP_UNFINISHED : read.find((each) => each instanceof Refusal)?.message;
  const { row, key, pick } = useChosenRow(tables.flatMap((table) => table.rows));

  return (
    <Tabs names={permissions?.isGm ? ["Act", "History", "GM"] : ["Act", "History"]} open={view} onOpen={setView}>
      {view !== "GM" && fault && <p class="card wary">{fault}</p>}
      {view !== "GM" && row && (
        <div class="picker">
          <RowPicker label="Who" tables={tables} row={row} onPick={pick} />
        </div>
      )}
      {view === "GM" && <GmView row={row} />}
      {view === "History" && <HistoryView row={row} />}
      {view === "Act" && row && <ActView key={key} row={row} />}
      {view === "Act" && !row && !fault && (
        <section class="stack pad">
          <h2>Nobody to act yet</h2>
          <p>
            Type a name on an empty row of {tables.map(({ tab }) => tab).join(" or ")}. It appears here in a moment.
          </p>
        </section>
      )}
    </Tabs>
  );
}

export function App(): JSX.Element {
  const [state, setState] = useState(INITIAL_STATE);
  const connection = useMemo(() => new Connection(setState), []);
  useEffect(() => {
    void connection.send({ type: "open" });
    const onReturn = (): void => connection.onReturn();
    document.documentElement.addEventListener("mouseenter", onReturn);
    document.addEventListener("visibilitychange", onReturn);
    for (const type of ["pointerdown", "keydown", "change", "blur"]) {
      window.addEventListener(type, () => {
        connection.isInUse = type !== "blur";
      });
    }
  }, [connection]);

  const { file } = state;
  const decimalMark = state.permissions?.decimalMark;
  const draft = useMemo(() => draftOfCached(file, decimalMark), [file, decimalMark]);
  const games = useMemo(() => gamesIn(draft.source), [draft]);

  return (
    <CampaignContext.Provider
      value={{
        ...state,
        draft,
        games,
        send: (command, done) => connection.send(command, done),
        loadWholeLog: connection.loadWholeLog,
      }}
    >
      <main class="app" aria-busy={Boolean(state.busy)}>
        <h1 class="unseen">Guildsheet</h1>
        {state.permissions ? games.length > 0 ? <Views /> : <Welcome /> : null}
        <StatusBar busy={state.busy} notice={state.notice} onDismiss={() => connection.dismiss()} />
      </main>
    </CampaignContext.Provider>
  );
}
