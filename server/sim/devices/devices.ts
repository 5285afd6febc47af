import { TILES } from '../../../shared/tiles.ts';
import { type Author, setTiles, type TileChange } from '../edits/set-tiles.ts';
import type { World } from '../world.ts';
import type { Device } from './device.ts';
import { firelock } from './firelock.ts';
import { glass } from './glass.ts';
import { plant } from './plant.ts';
import { vent } from './vent.ts';
import { water } from './water.ts';

/** Fans, mesh and flaps need no behaviour: their rows in the tile table say it all. */
const DEVICES: readonly Device[] = [vent, firelock, glass, plant, water];

const DEVICE_BY_TILE = Int8Array.from(TILES, (_, tile) =>
  DEVICES.findIndex(({ tiles }) => tiles.includes(tile)),
);
const AWAKE = -1;

/** What a device remembers: a reading of the air, and for how long it has held. */
export interface Gauge {
  air: number;
  ticks: number;
}

export type DevicesSnapshot = (Gauge & { index: number })[];

/** The tiles of one kind of device in one chunk. */
interface Bank {
  device: Device;
  indices: number[];
  /** The sum of the revisions round the chunk when it fell asleep. */
  sleepingSince: number;
}

/** Runs the devices, chunk by chunk, skipping those that sleep. */
export class Devices {
  /** By chunk. Missing until they are first needed, and after an edit there. */
  private readonly banks: (Bank[] | undefined)[];
  private readonly gauges = new Map<number, Gauge>();
  private readonly replacements = new Map<number, number>();

  constructor(private readonly world: World) {
    this.banks = Array.from({ length: world.terrain.chunks.count });
  }

  run(): void {
    const { world, banks } = this;
    for (let chunk = 0; chunk < banks.length; chunk++) {
      for (const bank of (banks[chunk] ??= this.banksIn(chunk))) {
        if ((world.tick + chunk) % bank.device.everyTicks === 0) this.runBank(bank, chunk);
      }
    }
    if (this.replacements.size > 0) this.makeReplacements();
  }

  /** Changes a tile once every device has acted, so that the order in which they act favours no direction. */
  replace(index: number, tile: number): void {
    this.replacements.set(index, tile);
  }

  gaugeAt(index: number, firstReading: number): Gauge {
    if (!this.gauges.has(index)) this.gauges.set(index, { air: firstReading, ticks: 0 });
    return this.gauges.get(index)!;
  }

  /** To be told of each tile that an edit changes. A device that a player has touched starts afresh. */
  notice({ index, before, after }: TileChange, author: Author): void {
    const { terrain, width } = this.world;
    if (author === 'player') this.gauges.delete(index);
    if (DEVICE_BY_TILE[before] === DEVICE_BY_TILE[after]) return;
    this.banks[terrain.chunks.at(index % width, (index / width) | 0)] = undefined;
  }

  snapshot(): DevicesSnapshot {
    return Array.from(this.gauges, ([index, gauge]) => ({ index, ...gauge })).sort(
      (a, b) => a.index - b.index,
    );
  }

  restore(snapshot: DevicesSnapshot): void {
    for (const { index, air, ticks } of snapshot) this.gauges.set(index, { air, ticks });
  }

  private runBank(bank: Bank, chunk: number): void {
    const revisions = this.revisionsAround(chunk);
    if (bank.sleepingSince === revisions) return;
    let busy = false;
    for (const index of bank.indices) busy = bank.device.act(this.world, index) || busy;
    bank.sleepingSince = busy ? AWAKE : revisions;
  }

  private makeReplacements(): void {
    const tiles = [...this.replacements.values()];
    setTiles(this.world, [...this.replacements.keys()], (i) => tiles[i], 'device');
    this.replacements.clear();
  }

  private revisionsAround(chunk: number): number {
    const { gas, terrain } = this.world;
    const { columns, rows } = terrain.chunks;
    const column = chunk % columns;
    const row = (chunk / columns) | 0;
    let sum = 0;
    for (let y = Math.max(0, row - 1); y <= row + 1 && y < rows; y++) {
      for (let x = Math.max(0, column - 1); x <= column + 1 && x < columns; x++) {
        sum = (sum + gas.revisions[y * columns + x] + terrain.revisions[y * columns + x]) & 0x3fffffff;
      }
    }
    return sum;
  }

  private banksIn(chunk: number): Bank[] {
    const { terrain, tiles, width } = this.world;
    const rect = terrain.chunks.rectOf(chunk);
    const banks = DEVICES.map((device): Bank => ({ device, indices: [], sleepingSince: AWAKE }));
    for (let y = rect.y; y < rect.y + rect.height; y++) {
      for (let index = y * width + rect.x; index < y * width + rect.x + rect.width; index++) {
        const kind = DEVICE_BY_TILE[tiles[index]];
        if (kind >= 0) banks[kind].indices.push(index);
      }
    }
    return banks.filter(({ indices }) => indices.length > 0);
  }
}
