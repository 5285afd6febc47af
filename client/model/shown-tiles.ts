import { ChunkGrid } from '../../shared/chunks.ts';
import { clamp, type Rect } from '../../shared/geometry.ts';
import { Tile } from '../../shared/tiles.ts';
import type { LiveWorld } from './live-world.ts';

/** How far away a tile can change the look of another, by its shadow or by joining up with it. */
const REACH_TILES = 8;

/** The tiles to draw: the server's, under this player's unconfirmed edits. */
export class ShownTiles {
  readonly width: number;
  readonly height: number;
  readonly tiles: Uint8Array;
  readonly chunks: ChunkGrid;
  /** Grows with every change. */
  revision = 0;
  private readonly revisions: Uint32Array;
  private readonly wanted: Uint8Array;
  /** The revisions that `tiles` was made from. */
  private readonly seen = { terrain: 0, previews: -1 };

  constructor(private readonly world: Pick<LiveWorld, 'mirror' | 'previews'>) {
    ({ width: this.width, height: this.height } = world.mirror);
    this.tiles = new Uint8Array(this.width * this.height);
    this.wanted = new Uint8Array(this.tiles.length);
    this.chunks = new ChunkGrid(this);
    this.revisions = new Uint32Array(this.chunks.count);
  }

  /** Takes whole numbers. Beyond the map's edge is space. */
  at(x: number, y: number): number {
    return x >= 0 && y >= 0 && x < this.width && y < this.height
      ? this.tiles[y * this.width + x]
      : Tile.space;
  }

  /** The `revision` at which the look of the chunk round this tile last changed. */
  revisionAt(x: number, y: number): number {
    return this.revisions[this.chunkNear(x, y)];
  }

  catchUp(): void {
    const { mirror, previews } = this.world;
    const { terrain } = mirror;
    const { seen, wanted, chunks } = this;
    const previewsChanged = previews.revision !== seen.previews;
    if (!previewsChanged && terrain.revision === seen.terrain) return;
    wanted.set(terrain.planes.tiles);
    for (const { tile, indices } of previews.pending) for (const index of indices) wanted[index] = tile;
    const revision = this.revision + 1;
    // Somewhere in a large world, food changes in nearly every patch.
    for (let chunk = 0; chunk < chunks.count; chunk++) {
      if (previewsChanged || terrain.revisions[chunk] > seen.terrain)
        this.adopt(chunks.rectOf(chunk), revision);
    }
    seen.terrain = terrain.revision;
    seen.previews = previews.revision;
  }

  private adopt(rect: Rect, revision: number): void {
    const { tiles, wanted, width } = this;
    for (let y = rect.y; y < rect.y + rect.height; y++) {
      for (let x = rect.x, index = y * width + x; x < rect.x + rect.width; x++, index++) {
        if (tiles[index] === wanted[index]) continue;
        tiles[index] = wanted[index];
        this.markRound(x, y, revision);
      }
    }
  }

  private markRound(x: number, y: number, revision: number): void {
    this.revision = revision;
    for (let dy = -REACH_TILES; dy <= REACH_TILES; dy += 2 * REACH_TILES) {
      for (let dx = -REACH_TILES; dx <= REACH_TILES; dx += 2 * REACH_TILES) {
        this.revisions[this.chunkNear(x + dx, y + dy)] = revision;
      }
    }
  }

  private chunkNear(x: number, y: number): number {
    return this.chunks.at(clamp(x, 0, this.width - 1), clamp(y, 0, this.height - 1));
  }
}
