import { Previews } from '../../../client/model/previews.ts';
import { ShownTiles } from '../../../client/model/shown-tiles.ts';
import { TILES } from '../../../shared/tiles.ts';
import { Mirror } from '../../../shared/wire/mirror.ts';

/** What a client holds once it has been sent this map. */
export function clientOf(map: string) {
  const rows = map.trim().split(/\s+/);
  const mirror = new Mirror({ width: rows[0].length, height: rows.length });
  const symbols = rows.join('').split('');
  mirror.terrain.planes.tiles.set(symbols.map((symbol) => TILES.findIndex((tile) => tile.symbol === symbol)));
  mirror.terrain.revision++;
  const previews = new Previews();
  const shown = new ShownTiles({ mirror, previews });
  shown.catchUp();
  return { mirror, previews, shown };
}
