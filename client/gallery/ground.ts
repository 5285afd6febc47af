import { Tile } from '../../shared/tiles.ts';
import type { Mirror } from '../../shared/wire/mirror.ts';
import { box, oval, placed, radial, type Pen } from '../art/pen.ts';
import { TILE_ART } from '../art/tile-art.ts';
import { Random } from '../particles/random.ts';
import { pictureOf } from './pictures.ts';

const SOIL = '#4d3524';
const SPACE = '#060813';

/** A quiet backdrop, so that the effect is what catches the eye. The pen's unit is a tile. */
export function paintGround(pen: Pen, mirror: Mirror): void {
  const random = new Random();
  const eachTile = (paint: (tile: number, x: number, y: number) => void): void =>
    mirror.terrain.planes.tiles.forEach((tile, index) =>
      paint(tile, (index % mirror.width) + 0.5, Math.floor(index / mirror.width) + 0.5),
    );
  const each = (wanted: number, paint: (x: number, y: number) => void): void =>
    eachTile((tile, x, y) => tile === wanted && paint(x, y));
  const speck = (colour: string, x: number, y: number, radius: number): void =>
    oval(pen, colour, x + random.signed() / 2, y + random.signed() / 2, radius * random.next());

  box(pen, SOIL, 0, 0, mirror.width, mirror.height);
  eachTile((_, x, y) => {
    const patch = random.next() < 0.5 ? '#1e0f05' : '#a5764a';
    oval(pen, radial(pen, x, y, 1.6, `${patch}1c`, `${patch}00`), x, y, 1.6);
    for (const grain of ['#0003', '#0002', '#e5bd8a30', '#e5bd8a22']) speck(grain, x, y, 0.06);
  });
  each(Tile.space, (x, y) => box(pen, SPACE, x, y, 0.53, 0.53));
  each(Tile.space, (x, y) => speck('#cfdcffaa', x, y, 0.06 * random.next()));
  // Each coat overlaps its neighbours', which joins the tiles up.
  each(Tile.water, (x, y) => box(pen, '#30231a', x, y, 0.9, 0.9, 0.7));
  each(Tile.water, (x, y) => box(pen, '#2a7896', x, y, 0.76, 0.76, 0.6));
  each(Tile.water, (x, y) => box(pen, '#175a7c', x, y, 0.62, 0.62, 0.4));
  each(Tile.wall, (x, y) => box(pen, '#aab8cc', x, y, 0.51, 0.51));
  each(Tile.wall, (x, y) => box(pen, '#738199', x, y, 0.45, 0.45, 0.05));
  eachTile((tile, x, y) => {
    const { placing } = TILE_ART[tile];
    const stamp = (): void => pen.drawImage(pictureOf(TILE_ART[tile]), -1, -1, 2, 2);
    const turn = random.signed() * Math.PI;
    if (placing === 'mound') placed(pen, x, y, 0, 1.1, stamp);
    else if (placing === 'plant') placed(pen, x, y, turn, 0.85, stamp);
    else if (placing !== 'surface') placed(pen, x, y, placing === 'heap' ? turn : 0, 0.5, stamp);
  });
}
