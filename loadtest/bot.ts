import { setTimeout as sleep } from 'node:timers/promises';
import type { Rect } from '../shared/geometry.ts';
import type { TileName } from '../shared/tiles.ts';
import { findBreach, findRoomForWall, overlap, randomBetween, type Job } from './jobs.ts';
import type { Link } from './link.ts';
import { RoamingCamera } from './roaming-camera.ts';

const MOVE_EVERY_MS = 200;
const BREACH_SHARE = 0.6;

/** What all the bots of a run share. */
export interface Crew {
  /** Bots keep off each other's work, so that each edit can be seen, and the map ends as it began. */
  jobs: Set<Job>;
  editLatenciesMs: number[];
  fail(cause: string): void;
}

/** Plays like a busy person: pans and zooms, breaches and patches, builds and clears. */
export class Bot {
  private readonly camera: RoamingCamera;
  private readonly awaited = new Set<() => void>();
  private readonly joinedMs = performance.now();

  constructor(
    readonly link: Link,
    private readonly crew: Crew,
    number: number,
  ) {
    this.camera = new RoamingCamera(link.mirror, number);
    link.onTrouble = (cause) => crew.fail(cause);
    link.onPatch = () => this.awaited.forEach((check) => check());
  }

  get kBPerSecond(): number {
    return this.link.bytesReceived / (performance.now() - this.joinedMs);
  }

  /** Resolves when `stop` has fired and all its work has been put back. */
  async play(stop: AbortSignal): Promise<void> {
    this.move();
    const moving = setInterval(() => this.move(), MOVE_EVERY_MS);
    const working: Promise<void>[] = [];
    while (await this.rest(randomBetween(500, 2500), stop)) {
      const job = this.chooseJob();
      if (job) working.push(this.work(job, stop).catch((error: Error) => this.crew.fail(error.message)));
    }
    clearInterval(moving);
    await Promise.all(working);
  }

  private move(): void {
    if (!this.link.connected) return;
    this.camera.advance(MOVE_EVERY_MS / 1000);
    const { rect } = this.camera;
    this.link.tell('look', rect);
    this.link.tell('point', {
      x: rect.x + rect.width / 2 + Math.random(),
      y: rect.y + rect.height / 2,
      brush: 1,
    });
  }

  private chooseJob(): Job | undefined {
    const { mirror } = this.link;
    const breach = Math.random() < BREACH_SHARE ? findBreach(mirror, this.camera.rect) : undefined;
    const job = breach ?? findRoomForWall(mirror, this.camera.rect);
    return job && ![...this.crew.jobs].some(({ rect }) => overlap(rect, job.rect)) ? job : undefined;
  }

  private async work(job: Job, stop: AbortSignal): Promise<void> {
    this.crew.jobs.add(job);
    await this.paint(job.rect, job.becomes);
    await this.rest(randomBetween(2000, 4000), stop);
    await this.paint(job.rect, job.was);
    // The other bots' mirrors may be a patch behind.
    await this.rest(1000, stop);
    this.crew.jobs.delete(job);
  }

  private async paint(rect: Rect, tile: TileName): Promise<void> {
    const { link, awaited } = this;
    if (!link.connected) return;
    const before = link.mirror.tileAt(rect.x, rect.y);
    const sentMs = performance.now();
    const check = (): void => {
      if (link.mirror.tileAt(rect.x, rect.y) === before) return;
      this.crew.editLatenciesMs.push(performance.now() - sentMs);
      awaited.delete(check);
    };
    awaited.add(check);
    try {
      await link.ask('edit', { edit: { type: 'paint', tile, shape: { kind: 'rect', ...rect } } });
      if (awaited.has(check)) this.crew.fail('An edit was confirmed, but the mirror did not show it.');
    } finally {
      awaited.delete(check);
    }
  }

  /** Returns false when it is time to stop. */
  private async rest(ms: number, signal: AbortSignal): Promise<boolean> {
    return (await sleep(ms, true, { signal }).catch(() => false)) && this.link.connected;
  }
}
