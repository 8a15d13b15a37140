import type { JSX } from "preact";
import type { Paragraph, TurnStory } from "../../src/knowledge/paragraphs.ts";
import { ClockFace } from "../parts/clock-face.tsx";
import { Button } from "../parts/controls.tsx";

function paragraphItem({ label, isOwn, told, net, clock }: Paragraph): JSX.Element {
  const state = clock && (clock.isComplete ? "Complete." : `${clock.progress} of ${clock.size}.`);
  return (
    <li key={label} class={isOwn ? "told yours" : "told"}>
      {clock && <ClockFace {...clock} />}
      <p>
        <strong>{label}</strong>
        {[state, told].filter(Boolean).join(" ")} {net && <em>{net}</em>}
      </p>
    </li>
  );
}

function Turn({ story: { turn, organizations, clocks, rumours } }: { story: TurnStory }): JSX.Element {
  return (
    <div class="part">
      <h3>{turn}</h3>
      <ul class="lines">
        {[...organizations, ...clocks].map(paragraphItem)}
        {rumours.length > 0 && (
          <li class="told">
            <div>
              <strong>Rumours</strong>
              {rumours.map((text) => (
                <p key={text} class="rumour">
                  {text}
                </p>
              ))}
            </div>
          </li>
        )}
      </ul>
    </div>
  );
}

export function News({ news, onEarlier }: { news: readonly TurnStory[]; onEarlier?(): void }): JSX.Element {
  return (
    <section class="stack news" aria-label="News">
      <h2>News</h2>
      {news.length === 0 && <p class="quiet">{onEarlier ? "Nothing lately." : "Nothing has happened yet."}</p>}
      {news.map((story) => (
        <Turn key={story.turn} story={story} />
      ))}
      {onEarlier && <Button onClick={onEarlier}>Show earlier news</Button>}
    </section>
  );
}
