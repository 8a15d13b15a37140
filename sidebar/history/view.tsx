import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { concerns, undoneNumbers } from "../../src/log/history.ts";
import type { Row } from "../../src/tables/table.ts";
import { useCampaign } from "../campaign.ts";
import { Button, CheckBox } from "../parts/controls.tsx";
import { EntryCard } from "../parts/entry-card.tsx";
import { Fold } from "../parts/fold.tsx";
import { Recap } from "./recap.tsx";
import { Trend } from "./trend.tsx";
import { useWholeLog, WithWholeLog } from "./whole-log.tsx";

const AT_A_TIME = 25;

export function HistoryView({ row }: { row: Row | undefined }): JSX.Element {
  const { entries } = useCampaign();
  const [isEveryones, setEveryones] = useState(false);
  const [count, setCount] = useState(AT_A_TIME);
  const isWhole = useWholeLog();
  const listed = entries.filter((entry) => isEveryones || !row || concerns(entry, row.table.name, row.id)).reverse();
  const undone = undoneNumbers(entries);

  return (
    <>
      <Fold title="Recap for the players">
        <WithWholeLog>
          <Recap />
        </WithWholeLog>
      </Fold>
      {row && (
        <Fold title="Over time" open>
          <WithWholeLog>
            <Trend row={row} />
          </WithWholeLog>
        </Fold>
      )}
      <Fold title="Entries" open>
        {row && <CheckBox label="Show everyone's" checked={isEveryones} onChange={setEveryones} />}
        {listed.length === 0 && isWhole && <p class="quiet">Nothing has been rolled yet.</p>}
        <ul class="entries">
          {listed.slice(0, count).map((entry) => (
            <li key={entry.number}>
              <EntryCard
                entry={entry}
                withWho={isEveryones || entry.who[0]?.id !== row?.id}
                undone={undone.has(entry.number)}
              />
            </li>
          ))}
        </ul>
        {listed.length > count && <Button onClick={() => setCount(count + AT_A_TIME)}>Show more</Button>}
      </Fold>
    </>
  );
}
