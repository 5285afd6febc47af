import { ChunkGrid } from '../../../shared/chunks.ts';
import { FAMILY, STOPS_AIR } from '../../../shared/tiles.ts';
import { indicesWhere, isOnEdge, neighbourOf, OFF_MAP, SIDES, spread } from './neighbours.ts';
import { SIGHT_TILES, survey } from './sight.ts';

export const WORN_OUT = 255;

/** Touching tiles of one family, which act as one: a nest, or a wide door. Both lists are sorted. */
export interface Cluster {
  tiles: number[];
  /** The tiles that share a side with it, whatever they are. */
  rim: number[];
  touchesEdge: boolean;
}

const NOT_YET_KNOWN = 0;

/** The tiles, and what follows from them alone. That is worked out when first asked for, and forgotten near an edit. */
export class Terrain {
  readonly wear: Uint8Array;
  /** By tile: the last airtight tile to be taken from it, or space if none was. Reviving mends from these. */
  readonly ruins: Uint8Array;
  readonly chunks: ChunkGrid;
  readonly revisions: Uint32Array;
  /** By tile: the window's bits for the nest and food in sight. Current once `sightAt` has been asked. */
  readonly targetsInSight: Int32Array;
  private readonly sight: Int32Array;
  private readonly clusters = new Map<number, Cluster>();

  constructor(
    readonly width: number,
    readonly height: number,
    readonly tiles: Uint8Array,
  ) {
    this.wear = new Uint8Array(tiles.length);
    this.ruins = new Uint8Array(tiles.length);
    this.sight = new Int32Array(tiles.length);
    this.targetsInSight = new Int32Array(tiles.length);
    this.chunks = new ChunkGrid({ width, height });
    this.revisions = new Uint32Array(this.chunks.count);
  }

  /** Changes the tile and nothing else: air, ants and trails are the business of `setTiles`. */
  set(index: number, tile: number): void {
    if (FAMILY[tile] !== FAMILY[this.tiles[index]]) this.forgetClusters(index, tile);
    if (STOPS_AIR[this.tiles[index]]) this.ruins[index] = this.tiles[index];
    this.tiles[index] = tile;
    this.wear[index] = 0;
    const x = index % this.width;
    const y = (index / this.width) | 0;
    this.revisions[this.chunks.at(x, y)]++;
    const left = Math.max(0, x - SIGHT_TILES);
    const right = Math.min(this.width - 1, x + SIGHT_TILES);
    for (let row = Math.max(0, y - SIGHT_TILES); row <= y + SIGHT_TILES && row < this.height; row++) {
      for (let column = left; column <= right; column++)
        this.sight[row * this.width + column] = NOT_YET_KNOWN;
    }
  }

  sightAt(x: number, y: number): number {
    const index = y * this.width + x;
    if (this.sight[index] === NOT_YET_KNOWN) survey(this, x, y, this.sight, this.targetsInSight);
    return this.sight[index];
  }

  clusterAt(index: number): Cluster {
    return this.clusters.get(index) ?? this.traceCluster(index);
  }

  /** Every tile whose id passes `test`, in order. */
  find(test: (tile: number) => boolean): number[] {
    return indicesWhere(this, (index) => test(this.tiles[index]));
  }

  private traceCluster(start: number): Cluster {
    const cluster: Cluster = { tiles: [start], rim: [], touchesEdge: false };
    const rim = new Set<number>();
    this.clusters.set(start, cluster);
    spread(this, cluster.tiles, (index) => {
      if (FAMILY[this.tiles[index]] !== FAMILY[this.tiles[start]]) rim.add(index);
      else if (!this.clusters.has(index)) return Boolean(this.clusters.set(index, cluster));
      return false;
    });
    cluster.tiles.sort((a, b) => a - b);
    cluster.rim = [...rim].sort((a, b) => a - b);
    cluster.touchesEdge = cluster.tiles.some((index) => isOnEdge(this, index));
    return cluster;
  }

  /** The cluster that the tile leaves, and those that it joins. */
  private forgetClusters(index: number, tile: number): void {
    this.forgetCluster(index);
    for (let side = 0; side < SIDES; side++) {
      const neighbour = neighbourOf(this, index, side);
      if (neighbour !== OFF_MAP && FAMILY[this.tiles[neighbour]] === FAMILY[tile])
        this.forgetCluster(neighbour);
    }
  }

  private forgetCluster(index: number): void {
    const cluster = this.clusters.get(index);
    if (cluster) for (const member of cluster.tiles) this.clusters.delete(member);
  }
}
