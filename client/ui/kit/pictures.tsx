import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Tile } from '../../../shared/tiles.ts';
import { TILE_COLOURS, tileIcon } from '../../art/tile-icons.ts';
import { cssColour } from '../wording.ts';

/** By tile id, as the bytes of one pixel. Space is left clear. */
const PIXELS = new Uint32Array(
  Uint8Array.from(
    TILE_COLOURS.flatMap((rgb, tile) => [rgb >> 16, rgb >> 8, rgb, tile === Tile.space ? 0 : 255]),
  ).buffer,
);

export function TileIcon({ tile }: { tile: number }): VNode {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => holder.current!.replaceChildren(tileIcon(tile)), [tile]);
  return <span ref={holder} class="tile-icon" />;
}

interface MapPictureProps {
  tiles: Uint8Array;
  width: number;
  /** Changes when `tiles` has been changed in place. */
  revision?: number;
}

/** A map at one pixel a tile. */
export function MapPicture({ tiles, width, revision }: MapPictureProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const height = tiles.length / width;
  useLayoutEffect(() => {
    const picture = new ImageData(width, height);
    const pixels = new Uint32Array(picture.data.buffer);
    for (let i = 0; i < tiles.length; i++) pixels[i] = PIXELS[tiles[i]];
    canvas.current!.getContext('2d')!.putImageData(picture, 0, 0);
  }, [tiles, revision]);
  return <canvas ref={canvas} class="map-picture" width={width} height={height} />;
}

/** A player's name in their colour. `bdi` keeps a right-to-left name from turning the words around it. */
export function Name({ of }: { of: { name: string; colour: number } }): VNode {
  return (
    <bdi class="name" style={{ '--player': cssColour(of.colour) }}>
      {of.name}
    </bdi>
  );
}
