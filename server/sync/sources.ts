import { ChunkGrid } from '../../shared/chunks.ts';
import type { Rect } from '../../shared/geometry.ts';
import { TICKS_PER_SECOND } from '../../shared/time.ts';
import {
  ANT_FRAMES_PER_SECOND,
  cellsOf,
  cellTilesOf,
  PLANES,
  streamName,
  type FieldLayer,
  type Layer,
} from '../../shared/wire/layers.ts';
import { Stream, type WorldState } from '../../shared/wire/state.ts';
import type { World } from '../sim/world.ts';
import { AntSource } from './ant-source.ts';
import { Census } from './census.ts';
import { FieldSource, type FieldSampler } from './field-source.ts';
import { sampleOverview } from './overview-sampler.ts';
import { sampleGas, sampleGround, sampleTerrain } from './samplers.ts';

/** A beat is a twentieth of a second by the clock, whatever the world's speed. Terrain never waits. */
const BEATS_BETWEEN_UPDATES: Record<Layer, number> = {
  terrain: 0,
  ants: TICKS_PER_SECOND / ANT_FRAMES_PER_SECOND,
  gas: 5,
  ground: 20,
  overview: 20,
};

/** Air that only drifts, by no more than this many levels, is brought up to date once a second. */
const DRIFT_LEVELS = 2;

const SMOOTHING_BEATS = 5 * TICKS_PER_SECOND;
const WALKING_ANT_BYTES_PER_SECOND = 4.5;
/** Below this many ants, rounding to whole bytes would swamp the measure. */
const FEWEST_ANTS_TO_MEASURE = 1000;

/** Every stream of one world, each refreshed at its layer's pace. */
export class Sources {
  readonly grid: ChunkGrid;
  readonly overviewGrid: ChunkGrid;
  readonly overviewCellTiles: number;
  readonly census: Census;
  readonly ants: AntSource[];
  readonly fields: Record<FieldLayer, FieldSource[]>;
  /** As lately measured. Wind and fast-forward raise it. */
  bytesPerAntSecond = WALKING_ANT_BYTES_PER_SECOND;
  /** The same for a chunk's gas and ground, which breaches raise. It moves slowly, so that one blast is seen in full. */
  bytesPerChunkSecond = 0;
  private beat = 0;

  constructor(
    private readonly state: WorldState,
    private world: World,
  ) {
    this.grid = new ChunkGrid(world);
    this.overviewGrid = new ChunkGrid(cellsOf('overview', world));
    this.overviewCellTiles = cellTilesOf('overview', world);
    this.census = new Census(this.grid);
    this.census.take(world.ants);
    this.ants = this.forEachChunk('ants', this.grid, (stream, chunk, rect) => {
      return new AntSource(stream, this.census, chunk, rect);
    });
    this.fields = {
      terrain: this.field('terrain', this.grid, {
        sample: (rect, out) => sampleTerrain(this.world, rect, out),
        revisionOf: (chunk) => this.world.tileRevisions[chunk],
      }),
      gas: this.field('gas', this.grid, {
        sample: (rect, out) => sampleGas(this.world, rect, out),
        revisionOf: (chunk) => this.world.gas.revisions[chunk],
      }),
      ground: this.field('ground', this.grid, { sample: (rect, out) => sampleGround(this.world, rect, out) }),
      overview: this.field('overview', this.overviewGrid, {
        sample: (rect, out) => sampleOverview(this.world, this.census, rect, out),
      }),
    };
  }

  /** Deltas are against what clients hold, so a different world, as after a rewind, needs no new keys. */
  refresh(world: World, beats: number): void {
    if (world !== this.world) {
      for (const source of Object.values(this.fields).flat()) source.forgetRevision();
      this.world = world;
    }
    const before = this.beat;
    this.beat += beats;
    const isDue = (every: number, offset: number): boolean =>
      every === 0 || Math.floor((this.beat + offset) / every) > Math.floor((before + offset) / every);

    if (isDue(BEATS_BETWEEN_UPDATES.ants, 0)) this.refreshAnts();
    const refreshLayer = (layer: FieldLayer): number => {
      let bytes = 0;
      // Chunks take turns, so that no beat bears the whole layer.
      this.fields[layer].forEach((source, chunk) => {
        if (!isDue(BEATS_BETWEEN_UPDATES[layer], chunk)) return;
        bytes += source.refresh(layer === 'gas' && !isDue(TICKS_PER_SECOND, chunk) ? DRIFT_LEVELS : 0);
      });
      return bytes;
    };
    refreshLayer('terrain');
    refreshLayer('overview');
    const bytes = refreshLayer('gas') + refreshLayer('ground');
    const watchedChunks = this.fields.gas.filter(({ watched }) => watched).length;
    const measured = (bytes * TICKS_PER_SECOND) / Math.max(1, watchedChunks);
    this.bytesPerChunkSecond += (measured - this.bytesPerChunkSecond * beats) / SMOOTHING_BEATS;
  }

  private refreshAnts(): void {
    this.census.take(this.world.ants);
    this.state.antFrame = (this.state.antFrame + 1) & 0xff;
    let [bytes, ants] = [0, 0];
    this.ants.forEach((source, chunk) => {
      bytes += source.refresh();
      if (source.watched) ants += this.census.countIn(chunk);
    });
    const measured =
      ants < FEWEST_ANTS_TO_MEASURE ? WALKING_ANT_BYTES_PER_SECOND : (bytes / ants) * ANT_FRAMES_PER_SECOND;
    this.bytesPerAntSecond += (measured - this.bytesPerAntSecond) / 16;
  }

  private field(layer: FieldLayer, grid: ChunkGrid, reading: Omit<FieldSampler, 'planes'>): FieldSource[] {
    const sampler = { ...reading, planes: PLANES[layer].length };
    return this.forEachChunk(
      layer,
      grid,
      (stream, chunk, rect) => new FieldSource(stream, sampler, chunk, rect),
    );
  }

  /** All streams exist from the start, because Schema sends no key for one that is new in the same patch. */
  private forEachChunk<S>(
    layer: Layer,
    grid: ChunkGrid,
    make: (stream: Stream, chunk: number, rect: Rect) => S,
  ): S[] {
    return Array.from({ length: grid.count }, (_, chunk) => {
      const stream = new Stream();
      this.state.streams.set(streamName(layer, chunk), stream);
      return make(stream, chunk, grid.rectOf(chunk));
    });
  }
}
