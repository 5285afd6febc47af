import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Thumbnail } from '../../../shared/api.ts';
import { Tile, TILES } from '../../../shared/tiles.ts';
import { MapPicture } from '../kit/pictures.tsx';

const TILE_OF_SYMBOL = new Map(TILES.map(({ symbol }, id) => [symbol, id]));

/** The inside of a card that stands for a world or a scenario. */
export function MapCard({
  thumbnail,
  name,
  children,
}: {
  thumbnail: Thumbnail;
  name: string;
  children: ComponentChildren;
}): VNode {
  const tiles = useMemo(
    () => Uint8Array.from(thumbnail.join(''), (symbol) => TILE_OF_SYMBOL.get(symbol) ?? Tile.floor),
    [thumbnail],
  );
  return (
    <>
      <MapPicture tiles={tiles} width={thumbnail[0].length} />
      <b dir="auto">{name}</b>
      <small>{children}</small>
    </>
  );
}
