import { useCallback } from "preact/hooks";
import { LIMITS } from "../../src/common/limits.ts";
import type { Game } from "../../src/engine/game/game.ts";
import { Forecast } from "../../src/forecast/forecast.ts";
import type { WhatIf } from "../../src/forecast/what-if.ts";
import { World } from "../../src/forecast/world.ts";
import { useCampaign } from "../campaign.ts";
import { type Job, type Progress, useBackground } from "./background.ts";

/** Plays the campaign's futures in the background. */
export function useForecast(game: Game, turns: number, whatIf?: WhatIf): Progress<Forecast> {
  const { source } = useCampaign().draft;
  const start = useCallback((): Job<Forecast> => {
    const world = new World(source, game, whatIf);
    world.checkSize(turns, LIMITS.rowTurnsAhead, "Look ahead");
    const forecast = new Forecast(world, turns);
    return { value: forecast, steps: forecast.play(), isReady: () => forecast.futures > 0 };
  }, [source, game, turns, whatIf]);
  return useBackground(start);
}
