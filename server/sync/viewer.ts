import { StateView } from '@colyseus/schema';
import type { Rect } from '../../shared/geometry.ts';
import { needsOverview, sourcesFor, withMargin } from './interest.ts';
import type { Source } from './source.ts';
import type { Sources } from './sources.ts';

/** Keys for one client in one patch, so that a join or a jump does not look like a stall. */
const KEY_BYTES_PER_PATCH = 24_000;
/** What Schema adds to a key, with something for the work of making it. */
const KEY_OVERHEAD_BYTES = 200;

/** One client's view of the streams. */
export class Viewer {
  readonly view = new StateView();
  /** With a margin. Nothing is sent until the client has said where it looks. */
  rect?: Rect;
  coarse = false;
  /** While set, its view is empty. */
  stalled = false;
  private readonly terrain = new Set<Source>();
  private readonly near = new Set<Source>();
  /** The most urgent last. */
  private awaited: Source[] = [];
  private planIsStale = true;
  private wantsKeysAgain = false;
  private readonly allTerrain: ReadonlySet<Source>;

  constructor(private readonly sources: Sources) {
    this.allTerrain = new Set(sources.fields.terrain);
  }

  look(rect: Rect): void {
    this.rect = withMargin(rect);
    this.planIsStale = true;
  }

  rekey(): void {
    this.wantsKeysAgain = true;
  }

  /** Drops the streams that it no longer needs. Call it before they are refreshed. */
  plan(reconsider: boolean): void {
    if (this.stalled || this.wantsKeysAgain) return this.empty();
    if (!this.rect || !(this.planIsStale || reconsider)) return;
    const coarse = needsOverview(this.sources, this.rect, this.coarse);
    if (coarse === this.coarse && !this.planIsStale) return;
    this.coarse = coarse;
    this.planIsStale = false;

    const wanted = new Set(sourcesFor(this.sources, this.rect, coarse));
    for (const source of this.near) if (!wanted.has(source)) this.drop(source, this.near);
    if (this.terrain.size < this.allTerrain.size) for (const source of this.allTerrain) wanted.add(source);
    this.awaited = [...wanted].filter((source) => !this.holderOf(source).has(source)).reverse();
  }

  /** Takes on streams until their keys fill the budget. Call it after they are refreshed. */
  admit(): void {
    for (let bytes = 0; bytes < KEY_BYTES_PER_PATCH;) {
      const source = this.awaited.pop();
      if (!source) return;
      bytes += source.watch() + KEY_OVERHEAD_BYTES;
      this.holderOf(source).add(source);
      this.view.add(source.stream);
    }
  }

  close(): void {
    for (const source of [...this.near, ...this.terrain]) source.unwatch();
    this.view.dispose();
  }

  private empty(): void {
    for (const holder of [this.near, this.terrain]) for (const source of holder) this.drop(source, holder);
    this.awaited = [];
    this.wantsKeysAgain = false;
    this.planIsStale = true;
  }

  private holderOf(source: Source): Set<Source> {
    return this.allTerrain.has(source) ? this.terrain : this.near;
  }

  private drop(source: Source, holder: Set<Source>): void {
    holder.delete(source);
    source.unwatch();
    this.view.remove(source.stream);
  }
}
