// Where the picture of each tile that is not a surface goes.
import type { Rect } from '../../shared/geometry.ts';
import { STOPS_ANTS, TILES } from '../../shared/tiles.ts';
import type { ShownTiles } from '../model/shown-tiles.ts';
import { hashOf } from './noise.ts';
import { TURN } from './pen.ts';
import { TILE_ART, type Placing } from './tile-art.ts';

/** In tiles, about its middle. */
export interface Piece extends Rect {
  tile: number;
  /** Of the tile that it stands for. */
  index: number;
  angle: number;
}

type Arrange = (piece: Piece, shown: ShownTiles, x: number, y: number) => boolean | void;

/** Clockwise from the right. */
// prettier-ignore
const NEIGHBOURS = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
/** Lets it reach under the rounded ends of the walls that hold it. */
const OVERLAP_TILES = 0.04;
const DEEPEST_MOUND_TILES = 4;

/** It spans the gap between the two neighbours that best continue a wall through it, slanting or not. */
const fitInWall: Arrange = (piece, shown, x, y) => {
  const holds = NEIGHBOURS.map(([dx, dy]) => {
    const tile = shown.at(x + dx, y + dy);
    const hold = TILE_ART[tile].placing === 'inWall' ? 1.2 : STOPS_ANTS[tile];
    return dx && dy ? 0.6 * hold : hold;
  });
  let best = { fit: 0, from: 4, to: 0 };
  for (let from = 0; from < 8; from++) {
    for (let apart = 2; apart <= 4; apart++) {
      const to = (from + apart) % 8;
      const fit = holds[from] + holds[to] + 0.25 * apart - (holds[from] && holds[to] ? 0 : 4 - apart);
      if (fit > best.fit) best = { fit, from, to };
    }
  }
  const [[fromX, fromY], [toX, toY]] = [NEIGHBOURS[best.from], NEIGHBOURS[best.to]];
  piece.x += (fromX + toX) / 4;
  piece.y += (fromY + toY) / 4;
  piece.width = Math.hypot(toX - fromX, toY - fromY) / 2 + OVERLAP_TILES;
  piece.angle = Math.atan((toY - fromY) / (toX - fromX));
};

function scatter(tiles: number): Arrange {
  return (piece, _shown, x, y) => {
    piece.x += 0.24 * (hashOf(x, ~y) - 0.5);
    piece.y += 0.24 * (hashOf(~x, y) - 0.5);
    piece.width = piece.height = tiles * (0.88 + 0.24 * hashOf(~x, ~y));
    piece.angle = TURN * hashOf(x, y);
  };
}

/** How far it is to the nearest tile of another kind. */
function depthAt(shown: ShownTiles, tile: number, x: number, y: number): number {
  let least = DEEPEST_MOUND_TILES ** 2;
  for (let dy = 1 - DEEPEST_MOUND_TILES; dy < DEEPEST_MOUND_TILES && least > 0; dy++) {
    for (let dx = 1 - DEEPEST_MOUND_TILES; dx < DEEPEST_MOUND_TILES; dx++) {
      if (shown.at(x + dx, y + dy) !== tile) least = Math.min(least, dx * dx + dy * dy);
    }
  }
  return Math.sqrt(least);
}

/** A mound stands where a nest is deepest. Of tiles that are equally deep, one in each few stands for the rest. */
const raiseMound: Arrange = (piece, shown, x, y) => {
  const depth = depthAt(shown, piece.tile, x, y);
  const reach = Math.ceil(depth);
  const level = { x: 0, y: 0, count: 0 };
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) {
      if (shown.at(x + dx, y + dy) !== piece.tile) continue;
      const other = depthAt(shown, piece.tile, x + dx, y + dy);
      if (other > depth || (other === depth && hashOf(x + dx, y + dy) > hashOf(x, y))) return false;
      if (other === depth) Object.assign(level, { x: level.x + dx, y: level.y + dy, count: level.count + 1 });
    }
  }
  piece.x += level.x / level.count;
  piece.y += level.y / level.count;
  piece.width = piece.height = 1.5 * depth + (level.count > 1 ? 1.1 : 0.2);
  return true;
};

const ARRANGEMENTS: Record<Exclude<Placing, 'surface'>, Arrange> = {
  fixed: () => true,
  inWall: fitInWall,
  heap: scatter(1.3),
  plant: scatter(1.75),
  mound: raiseMound,
  fan(piece) {
    const [x, y] = TILES[piece.tile].blows!;
    piece.angle = Math.atan2(y, x);
  },
};

export function arrangePieces(shown: ShownTiles, rect: Rect): Piece[] {
  const pieces: Piece[] = [];
  for (let y = rect.y; y < rect.y + rect.height; y++) {
    for (let x = rect.x; x < rect.x + rect.width; x++) {
      const tile = shown.at(x, y);
      const { placing } = TILE_ART[tile];
      if (placing === 'surface') continue;
      const piece = {
        tile,
        index: y * shown.width + x,
        x: x + 0.5,
        y: y + 0.5,
        width: 1,
        height: 1,
        angle: 0,
      };
      if (ARRANGEMENTS[placing](piece, shown, x, y) !== false) pieces.push(piece);
    }
  }
  return pieces;
}
