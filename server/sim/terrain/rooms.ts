import type { Size } from '../../../shared/geometry.ts';
import { STOPS_AIR, Tile } from '../../../shared/tiles.ts';
import { isOnEdge, spread } from './neighbours.ts';

/** Tiles that share their air. */
export interface Room {
  tiles: number[];
  leaks: boolean;
  hasNest: boolean;
}

export function roomsOf(map: Size & { tiles: Uint8Array }): Room[] {
  const seen = new Uint8Array(map.tiles.length);
  const rooms: Room[] = [];
  let leaks = false;
  const enter = (index: number): boolean => {
    const tile = map.tiles[index];
    if (seen[index] || STOPS_AIR[tile]) return false;
    leaks ||= tile === Tile.space || isOnEdge(map, index);
    return tile !== Tile.space && Boolean((seen[index] = 1));
  };
  for (let start = 0; start < seen.length; start++) {
    leaks = false;
    if (!enter(start)) continue;
    const tiles = spread(map, [start], enter);
    rooms.push({ tiles, leaks, hasNest: tiles.some((index) => map.tiles[index] === Tile.nest) });
  }
  return rooms;
}
