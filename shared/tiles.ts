export interface TileDefinition {
  /** Its character in a scenario's map. */
  symbol: string;
  label: string;
  help: string;
  stopsAir: boolean;
  stopsAnts: boolean;
  /** Rows that are states or directions of one thing share a family, and one entry in the palette. */
  family?: string;
  /** The direction in which it pushes air. */
  blows?: readonly [number, number];
  /** The share of its speed that an ant keeps here, if not all. */
  pace?: number;
  /** No trail can be laid on it. */
  scentless?: boolean;
  /** Where the palette offers it, if not under Hull. */
  group?: 'Air' | 'Life';
}

const OPEN = { stopsAir: false, stopsAnts: false };
const SOLID = { stopsAir: true, stopsAnts: true };
const LIFE = { group: 'Life', ...OPEN } as const;
const DOOR = { family: 'door', help: 'Click it to open or shut it.' };
const FIRELOCK = { family: 'firelock', help: 'Shuts by itself when the pressure falls beside it.' };
const FAN = {
  family: 'fan',
  help: 'Blows air one way. Ants cannot pass.',
  stopsAir: false,
  stopsAnts: true,
  group: 'Air',
} as const;

/** A tile's id is its row number, and saves hold ids: add rows only at the end. */
// prettier-ignore
const ROWS = {
  space:        { symbol: '~', label: 'Space', help: 'Drains air, and kills ants.', ...OPEN },
  floor:        { symbol: '.', label: 'Floor', help: 'Open ground. Paint it over a wall to remove the wall.', ...OPEN },
  wall:         { symbol: '#', label: 'Wall', help: 'Stops air and ants.', ...SOLID },
  nest:         { symbol: 'N', label: 'Nest', help: 'Ants bring food here, rest and hatch.', ...LIFE },
  food:         { symbol: 'F', label: 'Food', help: 'Ants carry it home, and lay a trail to it.', ...LIFE },
  poorFood:     { symbol: 'f', label: 'Poor food', help: 'A tenth as attractive as food.', ...LIFE },
  vent:         { symbol: 'V', label: 'Vent', help: 'Tops the air up to 1 atm.', group: 'Air', ...OPEN },
  door:         { symbol: 'D', label: 'Door', ...DOOR, ...SOLID },
  openDoor:     { symbol: 'd', label: 'Open door', ...DOOR, ...OPEN },
  firelock:     { symbol: 'l', label: 'Firelock', ...FIRELOCK, ...OPEN },
  shutFirelock: { symbol: 'L', label: 'Shut firelock', ...FIRELOCK, ...SOLID },
  mesh:         { symbol: '+', label: 'Mesh', help: 'Lets air through, but not ants.', stopsAir: false, stopsAnts: true },
  flap:         { symbol: '%', label: 'Flap', help: 'Lets ants through, but not air.', stopsAir: true, stopsAnts: false },
  glass:        { symbol: 'G', label: 'Glass', help: 'Bursts at a difference of about 1.5 atm.', ...SOLID },
  fanRight:     { symbol: '>', label: 'Fan, blowing right', blows: [1, 0], ...FAN },
  fanDown:      { symbol: 'v', label: 'Fan, blowing down', blows: [0, 1], ...FAN },
  fanLeft:      { symbol: '<', label: 'Fan, blowing left', blows: [-1, 0], ...FAN },
  fanUp:        { symbol: '^', label: 'Fan, blowing up', blows: [0, -1], ...FAN },
  plant:        { symbol: 'P', label: 'Plant', help: 'Drops food while it has air.', ...LIFE },
  water:        { symbol: 'W', label: 'Water', help: 'Slows ants, holds no scent, and boils away in vacuum.', pace: 0.5, scentless: true, ...LIFE },
} as const satisfies Record<string, TileDefinition>;

export type TileName = keyof typeof ROWS;

/** Indexed by tile id. */
export const TILE_NAMES = Object.keys(ROWS) as [TileName, ...TileName[]];
export const TILES: readonly TileDefinition[] = Object.values(ROWS);

/** Tile ids by name. */
export const Tile = Object.fromEntries(TILE_NAMES.map((name, id) => [name, id])) as Readonly<
  Record<TileName, number>
>;

/** By tile id: the first id of its family, which is the one that the family's name stands for. */
export const FAMILY = Uint8Array.from(TILES, ({ family }, id) =>
  family ? TILES.findIndex((other) => other.family === family) : id,
);

/** The table's columns by tile id, for loops that cannot afford an object. */
export const STOPS_AIR = Uint8Array.from(TILES, (tile) => Number(tile.stopsAir));
export const STOPS_ANTS = Uint8Array.from(TILES, (tile) => Number(tile.stopsAnts));
export const PACE = Float64Array.from(TILES, ({ pace = 1 }) => pace);
export const SCENTLESS = Uint8Array.from(TILES, ({ scentless = false }) => Number(scentless));

/** Whether a charge can be placed on it, and breaks it. */
export function isBreakable(tile: number): boolean {
  return STOPS_AIR[tile] === 1 || STOPS_ANTS[tile] === 1;
}
