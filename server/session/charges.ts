import { contains } from '../../shared/geometry.ts';
import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import { tilesOf } from '../../shared/shapes.ts';
import { isBreakable } from '../../shared/tiles.ts';
import { secondsToTicks } from '../../shared/time.ts';
import type { World } from '../sim/world.ts';
import type { AuthorNumber } from './authorship.ts';

const COUNTDOWN_TICKS = secondsToTicks(3);
const BLAST_SIZE_TILES = 3;

export interface Charge {
  x: number;
  y: number;
  author: AuthorNumber;
}

export interface ChargesSnapshot {
  placed: readonly Charge[];
  blastTick: number;
}

/** The charges on a world's walls, and their one countdown. */
export class Charges {
  /** Replaced and never changed, so that snapshots can share it. */
  placed: readonly Charge[];
  /** 0 with no countdown. */
  blastTick: number;

  constructor(
    private readonly world: World,
    saved: ChargesSnapshot = { placed: [], blastTick: 0 },
  ) {
    ({ placed: this.placed, blastTick: this.blastTick } = saved);
  }

  toggle(author: AuthorNumber, x: number, y: number): void {
    const { width, height } = this.world;
    const there = this.placed.find((charge) => charge.x === x && charge.y === y);
    if (there?.author === author) return this.removeWhere((charge) => charge === there);
    if (there) throw new Refusal('Somebody else has a charge there.');
    if (!contains({ x: 0, y: 0, width, height }, x, y) || !isBreakable(this.world.tiles[y * width + x])) {
      throw new Refusal('A charge goes on a wall, a door or glass.');
    }
    if (this.placed.filter((charge) => charge.author === author).length >= LIMITS.chargesPerPlayer) {
      throw new Refusal(`A player is limited to ${LIMITS.chargesPerPlayer} charges.`);
    }
    if (this.placed.length >= LIMITS.chargesPerWorld) {
      throw new Refusal(`A world is limited to ${LIMITS.chargesPerWorld} charges.`);
    }
    this.placed = [...this.placed, { x, y, author }];
  }

  startCountdown(author: AuthorNumber): void {
    if (!this.placed.some((charge) => charge.author === author)) throw new Refusal('Place a charge first.');
    if (this.blastTick !== 0) throw new Refusal('The countdown has already begun.');
    this.blastTick = this.world.tick + COUNTDOWN_TICKS;
  }

  removeWhere(matches: (charge: Charge) => boolean): void {
    this.placed = this.placed.filter((charge) => !matches(charge));
    if (this.placed.length === 0) this.blastTick = 0;
  }

  get areDue(): boolean {
    return this.blastTick !== 0 && this.world.tick >= this.blastTick;
  }

  /** Uses the charges up. Returns the tiles that they break, each with the author of the charge. */
  spend(): Map<number, AuthorNumber> {
    const broken = new Map<number, AuthorNumber>();
    for (const { x, y, author } of this.placed) {
      for (const index of tilesOf({ kind: 'stroke', points: [[x, y]], size: BLAST_SIZE_TILES }, this.world)) {
        if (isBreakable(this.world.tiles[index]) && !broken.has(index)) broken.set(index, author);
      }
    }
    this.removeWhere(() => true);
    return broken;
  }

  snapshot(): ChargesSnapshot {
    return { placed: this.placed, blastTick: this.blastTick };
  }
}
