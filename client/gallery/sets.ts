import type { WorldEvent } from '../../shared/events.ts';
import { Tile } from '../../shared/tiles.ts';
import type { SetName } from '../particles/effect.ts';

type Point = [x: number, y: number];

/** A little world with a script in place of a simulation. */
export interface StageSet {
  /** In a scenario's symbols. */
  map: string;
  /** How much of its width is shown, about the middle. Weather needs air beyond the picture. */
  shownTiles?: number;
  /** Each ant walks round one of these ovals. */
  walks: { about: Point; radii: Point }[];
  /** The flow at a place, in atm a substep. */
  wind?: (x: number, y: number) => Point;
  /** Told in turn, one a beat. With none, the effect's own events happen to the first ant. */
  script?: (Pick<WorldEvent, 'kind' | 'x' | 'y'> & Partial<WorldEvent> & { leaves?: number })[];
  beatSeconds?: number;
}

function floor(width: number, height: number): string {
  return `${'.'.repeat(width)}\n`.repeat(height);
}

const GARDEN = `
  ............
  ............
  ..P......P..
  .PP...P..PP.
  .....PP.....
  ............
  ............`;

function toward(holeX: number, holeY: number, strength: number): StageSet['wind'] {
  return (x, y) => {
    const [dx, dy] = [holeX - x, holeY - y];
    const squared = Math.max(2, dx * dx + dy * dy);
    return [(strength * dx) / squared, (strength * dy) / squared];
  };
}

export const SETS = {
  room: { map: floor(7, 5), walks: [{ about: [3.5, 3.2], radii: [1.9, 0.6] }] },
  field: { map: floor(26, 20), shownTiles: 14, walks: [{ about: [13, 10], radii: [4, 2] }] },
  nest: { map: `${floor(9, 4)}....N....\n${floor(9, 1)}`, walks: [{ about: [4.5, 4.3], radii: [1.5, 0.8] }] },
  larder: { map: `${floor(8, 2)}...FF...\n${floor(8, 2)}`, walks: [{ about: [4, 2.7], radii: [2, 1] }] },
  pond: {
    map: `${floor(8, 1)}..WWWW..\n.WWWWWW.\n..WWWWW.\n${floor(8, 1)}`,
    walks: [{ about: [4.1, 2.6], radii: [1.8, 0.7] }],
    beatSeconds: 0.7,
  },
  path: { map: floor(5, 3), walks: [{ about: [2.5, 1.5], radii: [1.5, 0.7] }] },
  works: {
    map: `${'............\n'.repeat(3)}######GG####\n${'............\n'.repeat(3)}`,
    walks: [],
    beatSeconds: 1.2,
    script: [
      { kind: 'broken', x: 3.5, y: 3.5, value: Tile.wall, leaves: Tile.floor },
      { kind: 'glassBurst', x: 7.5, y: 3.5, dy: 1, leaves: Tile.floor },
      { kind: 'built', x: 3.5, y: 3.5, value: Tile.wall, leaves: Tile.wall },
      { kind: 'built', x: 7.5, y: 3.5, value: Tile.glass, leaves: Tile.glass },
    ],
  },
  garden: { map: GARDEN, walks: [] },
  gale: { map: GARDEN, walks: [], wind: (x, y) => [0.006, 0.002 * Math.sin(x / 2 + y)] },
  breach: {
    map: ['#', '#', '#', '#', '#', '#', '.', '.', '#', '#', '#', '#', '#', '#']
      .map((hull) => `..........${hull}~~~~~~~~~~~~~\n`)
      .join(''),
    walks: [],
    wind: toward(12, 7, 0.16),
    script: [{ kind: 'died', x: 10.8, y: 7, dx: 9 }],
    beatSeconds: 0.9,
  },
} satisfies Record<SetName, StageSet>;

/** The page's opening picture. */
export const GREAT_BREACH: StageSet = {
  map: Array.from({ length: 16 }, (_, row) => {
    const room =
      row % 5 === 2 ? '...PP.......PP.......' : row % 5 === 3 ? '....P...P....P.......' : '.'.repeat(21);
    return room + (row >= 7 && row <= 9 ? '.' : '#') + '~'.repeat(34);
  }).join('\n'),
  walks: [
    { about: [5, 9.8], radii: [3, 1] },
    { about: [9, 5.3], radii: [4, 1] },
  ],
  wind: toward(23, 8.5, 0.4),
  script: [
    { kind: 'died', x: 21.8, y: 8, dx: 16, dy: -2 },
    { kind: 'died', x: 21.8, y: 9, dx: 13, dy: 2 },
  ],
  beatSeconds: 0.4,
};
