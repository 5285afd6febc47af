import type { Action, Deed } from '../../server/session/game.ts';
import { parseScenario } from '../../server/scenario/parse.ts';
import type { Random } from '../../server/sim/random.ts';
import { TRAILS } from '../../shared/colony.ts';
import { WEATHER_SETTINGS } from '../../shared/sky.ts';
import { TILE_NAMES } from '../../shared/tiles.ts';
import { box } from './worlds.ts';

/** Small, with every kind of device, and events still to come. */
export const BUSY_STATION = parseScenario(`
name: Busy station
description: One of everything.
ants: 60
settings: { warmUpSeconds: 2 }
probes: { east: [13, 2, 9, 7] }
events:
  - { at: 3, toggle: [12, 3] }
  - { at: 6, air: 2.5, rect: [14, 6, 2, 2] }
  - { at: 40, paint: food, rect: [6, 7, 2, 1] }
map: |
  ~~~~~~~~~~~~~~~~~~~~~~~~
  ~####GG################~
  ~#..........#.......FF#~
  ~#.NN.......D.......FF#~
  ~#.NN...W...#...P.....#~
  ~#......W...l.........#~
  ~#.V........%......f..#~
  ~#..........+.........#~
  ~#..........>.........#~
  ~######################~
  ~~~~~~~~~~~~~~~~~~~~~~~~
`);

/** Anything that one of three players might do there. Some are refused, as in life. */
export function anyAction(random: Random): Action {
  const [x, y] = [random.between(1, 21), random.between(1, 8)];
  const shape = box(x, y, random.between(1, 2), random.between(1, 2));
  const deeds: Deed[] = [
    { type: 'edit', edit: { type: 'paint', tile: random.pick(TILE_NAMES), shape }, drag: random.below(3) },
    { type: 'edit', edit: { type: 'paint', tile: 'wall', shape } },
    { type: 'edit', edit: { type: 'erase', shape } },
    { type: 'edit', edit: { type: 'air', atm: random.below(40) / 10, shape } },
    { type: 'edit', edit: { type: 'ants', count: 5, shape } },
    { type: 'edit', edit: { type: 'trail', trail: random.pick(TRAILS), shape } },
    {
      type: 'edit',
      edit: { type: 'probe', name: `probe ${random.below(3)}`, rect: { x, y, width: 2, height: 2 } },
    },
    { type: 'adjust', adjustment: { type: 'weather', weather: random.pick(WEATHER_SETTINGS) } },
    { type: 'adjust', adjustment: { type: 'tune', name: 'walkSpeed', value: random.between(1, 8) } },
    { type: 'charge', x: 12, y },
    { type: 'countdown' },
    { type: 'undo' },
    { type: 'redo' },
  ];
  return { ...random.pick(deeds), author: random.between(1, 3) };
}
