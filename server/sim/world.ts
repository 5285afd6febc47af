import type { DeathCause } from '../../shared/colony.ts';
import type { Command } from '../../shared/commands.ts';
import type { Rect } from '../../shared/geometry.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Sky } from '../../shared/sky.ts';
import { Tile } from '../../shared/tiles.ts';
import { secondsToTicks } from '../../shared/time.ts';
import { initialTuning } from '../../shared/tuning.ts';
import { GAS_KINDS } from './air.ts';
import { Ants } from './ants/ants.ts';
import { breathe } from './ants/breathe.ts';
import { mainCauseOfDeath, newColony } from './ants/colony.ts';
import { depositPheromones } from './ants/deposit.ts';
import { followPheromones } from './ants/follow.ts';
import { runLifecycle } from './ants/lifecycle.ts';
import { moveAnts } from './ants/move.ts';
import { foundColony } from './ants/population.ts';
import { Devices } from './devices/devices.ts';
import { applyCommand } from './edits/apply.ts';
import type { TileChange } from './edits/set-tiles.ts';
import { EventLog } from './event-log.ts';
import { GasGrid, UNITS_PER_ATM } from './gas/gas-grid.ts';
import { Hasher } from './hasher.ts';
import { erosionIn } from './pheromones/erosion.ts';
import { type Erosion, PheromoneQuadtree } from './pheromones/pheromone-quadtree.ts';
import { Probes } from './probes.ts';
import { Random } from './random.ts';
import { Script } from './script.ts';
import type { Settings, WorldSetup } from './setup.ts';
import { detach, type WorldSnapshot } from './snapshot.ts';
import { Terrain } from './terrain/terrain.ts';
import { Weather } from './weather.ts';

export type { TileChange, WorldSnapshot };
export type StepPhase = 'devices' | 'gas' | 'pheromones' | 'ants';

/** Smaller colonies fit in the processor's cache in any order. */
const SORT_FROM_ANTS = 4096;
const SORT_EVERY_TICKS = secondsToTicks(10);

/** A pure function of its setup, its seed and the commands applied to it, tick by tick. */
export class World {
  tick = 0;
  readonly width: number;
  readonly height: number;
  readonly settings: Settings;
  readonly tuning = initialTuning();
  readonly random: Record<'steering' | 'life' | 'plants' | 'weather', Random>;
  readonly terrain: Terrain;
  /** Tile ids, by `y * width + x`. */
  readonly tiles: Uint8Array;
  /** From 0, fresh, to 255, nearly gone: food eaten, a plant withered, water boiled. */
  readonly wear: Uint8Array;
  /** By chunk: grows whenever a tile there changes. No part of the state. */
  readonly tileRevisions: Uint32Array;
  readonly gas: GasGrid;
  readonly pheromones: PheromoneQuadtree;
  readonly ants: Ants;
  readonly colony = newColony();
  readonly devices: Devices;
  readonly weather: Weather;
  readonly sky: Sky;
  readonly probes: Probes;
  readonly events: EventLog;
  readonly script = new Script(this);
  private readonly erosion: Erosion;
  private setupHash: string | undefined = undefined;

  /** `saved` is for `restore`. */
  constructor(
    readonly setup: WorldSetup,
    readonly seed: number,
    saved?: WorldSnapshot,
  ) {
    const { width, height } = setup;
    this.width = width;
    this.height = height;
    this.settings = { ...(saved ?? setup).settings };
    const stream = (number: number): Random => new Random(seed, number);
    this.random = { steering: stream(1), life: stream(2), plants: stream(3), weather: stream(4) };
    this.tiles = new Uint8Array((saved ?? setup).tiles);
    this.terrain = new Terrain(width, height, this.tiles);
    this.wear = this.terrain.wear;
    this.tileRevisions = this.terrain.revisions;
    this.gas = new GasGrid(
      width,
      height,
      this.tiles.map((tile) => GAS_KINDS[tile]),
    );
    this.pheromones = new PheromoneQuadtree(setup);
    this.ants = new Ants(setup);
    this.devices = new Devices(this);
    this.weather = new Weather(this.settings.weather, this.random.weather);
    this.sky = this.weather.sky;
    this.probes = new Probes(setup);
    this.events = new EventLog(width);
    this.erosion = erosionIn(this);
    if (saved) this.load(saved);
    else this.begin();
  }

  /** Goes on exactly as the world that was saved would have. The snapshot is left as it is. */
  static restore(snapshot: WorldSnapshot): World {
    return new World(detach(snapshot.setup), snapshot.seed, snapshot);
  }

  get delivered(): number {
    return this.colony.delivered;
  }

  /** Once a colony has no ants left, the main cause of its recent deaths. */
  get colonyDeath(): DeathCause | undefined {
    return this.ants.count === 0 ? mainCauseOfDeath(this.colony) : undefined;
  }

  /** `onPhaseEnd` lets a caller with a clock time the phases. */
  step(onPhaseEnd?: (phase: StepPhase) => void): void {
    this.script.run();
    this.weather.step(this.settings.weather, this.tick);
    this.devices.run();
    onPhaseEnd?.('devices');
    this.gas.step();
    onPhaseEnd?.('gas');
    depositPheromones(this);
    this.pheromones.decay(this.tick, this.tuning, this.erosion);
    onPhaseEnd?.('pheromones');
    followPheromones(this);
    moveAnts(this);
    breathe(this);
    if (this.settings.lifecycle) runLifecycle(this);
    this.tick++;
    if (this.tick % SORT_EVERY_TICKS === 0 && this.ants.count >= SORT_FROM_ANTS) this.ants.sortByPlace();
    onPhaseEnd?.('ants');
  }

  /** Throws a `Refusal`, having changed nothing, if the command cannot be carried out. */
  apply(command: Command): TileChange[] {
    return applyCommand(this, command);
  }

  probeRects(): Record<string, Rect> {
    return Object.fromEntries(this.probes.list.map(({ name, rect }) => [name, { ...rect }]));
  }

  snapshot(): WorldSnapshot {
    return { ...detach({ ...this.state(), setup: this.setup }), pheromones: this.pheromones.snapshot() };
  }

  hash(): string {
    this.setupHash ??= new Hasher().add(this.setup).digest();
    const hasher = new Hasher().add(this.setupHash).add(this.state());
    this.pheromones.hashInto(hasher);
    return hasher.digest();
  }

  /** Live data, not a copy. */
  private state(): Omit<WorldSnapshot, 'setup' | 'pheromones'> {
    const { seed, tick, settings, tuning, tiles, wear, colony } = this;
    const { air, flowX, flowY, airAdded, airLost } = this.gas;
    return {
      seed,
      tick,
      settings,
      tuning,
      tiles,
      wear,
      ruins: this.terrain.ruins,
      colony,
      gas: { air, flowX, flowY, airAdded, airLost },
      ants: this.ants.state(),
      devices: this.devices.snapshot(),
      weather: { sky: this.sky, spell: this.weather.spell },
      probes: this.probes.list,
      random: Object.fromEntries(Object.entries(this.random).map(([name, { state }]) => [name, state])),
    };
  }

  private begin(): void {
    const { vacuum, probes, ants, tiles } = this.setup;
    if (ants > 0 && !tiles.includes(Tile.nest)) throw new Refusal('Ants need a nest to start in.');
    for (let index = 0; index < vacuum.length; index++)
      if (!vacuum[index]) this.gas.fill(index, UNITS_PER_ATM);
    for (const [name, rect] of Object.entries(probes))
      this.probes.add({ name, rect, entries: 0, foodTaken: 0 });
    foundColony(this, ants);
  }

  private load(saved: WorldSnapshot): void {
    this.tick = saved.tick;
    this.script.resume();
    Object.assign(this.tuning, saved.tuning);
    Object.assign(this.colony, detach(saved.colony));
    this.wear.set(saved.wear);
    this.terrain.ruins.set(saved.ruins);
    this.gas.restore(saved.gas);
    this.pheromones.restore(saved.pheromones);
    this.ants.restore(saved.ants);
    this.devices.restore(saved.devices);
    this.weather.restore(saved.weather);
    for (const probe of saved.probes) this.probes.add(probe);
    for (const [name, random] of Object.entries(this.random)) random.state.set(saved.random[name]);
  }
}
