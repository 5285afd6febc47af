import type { WorldEvent } from '../../shared/events.ts';
import type { Sky } from '../../shared/sky.ts';
import { STOPS_AIR, Tile, TILES } from '../../shared/tiles.ts';
import { ANT_UNITS_PER_TILE, AntList } from '../../shared/wire/ant-list.ts';
import { ANT_FRAMES_PER_SECOND } from '../../shared/wire/layers.ts';
import { pressureToLevel, windToLevel } from '../../shared/wire/levels.ts';
import { WorldState } from '../../shared/wire/state.ts';
import { AntMotion } from '../model/ant-motion.ts';
import { LiveWorld } from '../model/live-world.ts';
import type { Preferences } from '../model/preferences.ts';
import { Director } from '../particles/director.ts';
import type { Repertoire } from '../particles/effect.ts';
import type { StageSet } from './sets.ts';

const WALK_TILES_PER_SECOND = 1.8;
/** Just longer than a feeling's turn in the ration. */
const BEAT_SECONDS = 2.1;

/** Plays causes in a stage set, by filling in a `LiveWorld` as a server would. From there on it is the game's code. */
export class Diorama {
  readonly world: LiveWorld;
  readonly ants = new AntMotion();
  readonly director: Director;
  private seconds = 0;
  private antFrames = 0;
  private beats = 0;

  constructor(
    readonly set: StageSet,
    sky: Partial<Sky>,
    private readonly repertoire: Repertoire,
    preferences: Preferences,
  ) {
    const rows = set.map.trim().split(/\s+/);
    this.world = new LiveWorld(
      Object.assign(new WorldState(), { width: rows[0].length, height: rows.length }),
    );
    Object.assign(this.world.state.sky, sky);
    this.lay(rows);
    this.director = new Director(repertoire, this.world, this.ants, preferences);
  }

  advance(seconds: number): void {
    this.seconds += seconds;
    if (this.seconds * ANT_FRAMES_PER_SECOND >= this.antFrames) this.walk();
    this.ants.advanceTo(this.seconds);
    this.director.advance(seconds);
    if (this.seconds >= this.beats * (this.set.beatSeconds ?? BEAT_SECONDS)) this.tell(this.beats++);
  }

  private lay(rows: string[]): void {
    const { terrain, gas, width } = this.world.mirror;
    rows
      .join('')
      .split('')
      .forEach((symbol, index) => {
        const tile = (terrain.planes.tiles[index] = TILES.findIndex((each) => each.symbol === symbol));
        if (tile === Tile.space || STOPS_AIR[tile]) return;
        const [x, y] = this.set.wind?.((index % width) + 0.5, Math.floor(index / width) + 0.5) ?? [0, 0];
        gas.planes.pressure[index] = pressureToLevel(1);
        gas.planes.windX[index] = windToLevel(x);
        gas.planes.windY[index] = windToLevel(y);
      });
    gas.live.fill(1);
  }

  private walk(): void {
    this.antFrames = Math.floor(this.seconds * ANT_FRAMES_PER_SECOND) + 1;
    const list = new AntList(0, 0);
    this.set.walks.forEach(({ about, radii }, id) => {
      const angle = id * 2 + (2 * WALK_TILES_PER_SECOND * this.seconds) / (radii[0] + radii[1]);
      const x = about[0] + radii[0] * Math.cos(angle);
      const y = about[1] + radii[1] * Math.sin(angle);
      list.push(id, x * ANT_UNITS_PER_TILE, y * ANT_UNITS_PER_TILE, 0);
    });
    this.ants.receiveFrame(new Map([[0, list]]), this.seconds, 1);
  }

  private tell(beat: number): void {
    const script = this.set.script ?? this.ownEvents();
    if (script.length === 0) return;
    const { leaves, ...told } = script[beat % script.length];
    const event: WorldEvent = { dx: 0, dy: 0, value: 0, ...told };
    const { terrain } = this.world.mirror;
    if (leaves !== undefined) terrain.planes.tiles[terrain.cellAt(event.x, event.y)] = leaves;
    this.world.receiveEvents([event]);
  }

  private ownEvents(): NonNullable<StageSet['script']> {
    const place = this.ants.placeOf(0);
    if (!place) return [];
    const kinds = this.repertoire.causes.flatMap((cause) => ('on' in cause ? cause.on : []));
    return kinds.map((kind) => ({ kind, ...place }));
  }
}
