import type { JSX } from "preact";
import { useCallback, useState } from "preact/hooks";
import { sentences } from "../../src/common/text.ts";
import type { Game } from "../../src/engine/game/game.ts";
import { tellFuture } from "../../src/forecast/story.ts";
import { World } from "../../src/forecast/world.ts";
import type { Paragraph, TurnStory } from "../../src/knowledge/paragraphs.ts";
import { useCampaign } from "../campaign.ts";
import { Button } from "../parts/controls.tsx";
import { LongList } from "../parts/long-list.tsx";
import { Part } from "../parts/part.tsx";
import { type Job, useBackground } from "./background.ts";

const FIRST_PARAGRAPHS = 12;

function paragraph({ label, told, net, clock }: Paragraph): JSX.Element {
  const face = clock && (clock.isComplete ? "Complete" : `${clock.progress} of ${clock.size}`);
  return (
    <li key={label}>
      <strong>{sentences(label)}</strong> {sentences(face, told)} <em>{net}</em>
    </li>
  );
}

function Turn({ turn, organizations, clocks, rumours }: TurnStory): JSX.Element {
  const items = [...organizations, ...clocks].map(paragraph);
  return (
    <Part title={turn}>
      {items.length + rumours.length === 0 && <p>Nothing happens.</p>}
      <LongList label={turn} first={FIRST_PARAGRAPHS} items={items} />
      {rumours.map((rumour) => (
        <p key={rumour} class="rumour">
          Rumour: {rumour}
        </p>
      ))}
    </Part>
  );
}

/** One of the futures that were counted, told as a recap. */
export function Story({ game, turns }: { game: Game; turns: number }): JSX.Element {
  const { source } = useCampaign().draft;
  const [future, setFuture] = useState(0);
  const start = useCallback((): Job<TurnStory[]> => {
    const stories: TurnStory[] = [];
    const steps = tellFuture(new World(source, game), future, turns, stories);
    return { value: stories, steps, isReady: () => stories.length > 0 };
  }, [source, game, turns, future]);
  const { value: stories = [], refusal } = useBackground(start);
  return (
    <>
      <div class="spread">
        <p class="quiet">For you alone: it has the secrets too.</p>
        <Button onClick={() => setFuture(future + 1)}>Another</Button>
      </div>
      {refusal && <p class="callout">{refusal.message}</p>}
      {stories.map((story) => (
        <Turn key={story.turn} {...story} />
      ))}
    </>
  );
}
