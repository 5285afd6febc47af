import { signal } from '@preact/signals';
import type { Rect } from '../../shared/geometry.ts';
import type { AntReport } from '../../shared/inspection.ts';
import type { Camera, Place } from './camera.ts';
import type { LiveWorld } from './live-world.ts';

export type PanelName =
  | 'worlds'
  | 'invite'
  | 'people'
  | 'chat'
  | 'charts'
  | 'timeline'
  | 'view'
  | 'host'
  | 'help'
  | 'palette';

/** Where the ants are drawn now, between the server's updates. */
export interface AntFinder {
  nearest(x: number, y: number, radius: number): number | undefined;
  placeOf(id: number): Place | undefined;
}

export type Quarry = { ant: number } | { player: string };

/** Of a key or a button. */
export const ZOOM_A_PRESS = 1.4;
/** An ant is about a tile long, and must be big enough to watch. */
const CLOSE_UP_PIXELS_PER_TILE = 28;
const FOLLOWING_LAG_SECONDS = 0.25;
const PICKING_RADIUS_PIXELS = 14;

/** What this player is looking at and pointing to. */
export class Attention {
  readonly panel = signal<PanelName | undefined>();
  readonly showsPerformance = signal(false);
  /** On the screen: the pointer while it is over the world. The keyboard points at the middle. */
  readonly aim = signal<Place | 'middle' | undefined>();
  /** The same place on the map. */
  readonly pointer = signal<Place | undefined>();
  /** Where a long press landed. It stands in for hovering. */
  readonly pressed = signal<Place | undefined>();
  readonly quarry = signal<Quarry | undefined>();
  /** Where the quarry is now. */
  readonly quarryPlace = signal<Place | undefined>();
  /** The server's latest account of the followed ant. */
  readonly antReport = signal<AntReport | undefined>();
  /** The camera as of the last frame, for whatever is laid over the canvas. */
  readonly view;
  private readonly camera: Camera;

  constructor(
    private readonly world: LiveWorld,
    private readonly ants: AntFinder,
  ) {
    this.camera = world.camera;
    this.view = signal<Rect & { pixelsPerTile: number }>({
      ...this.camera.visible,
      pixelsPerTile: this.camera.pixelsPerTile,
    });
  }

  togglePanel(name: PanelName): void {
    this.panel.value = this.panel.value === name ? undefined : name;
  }

  goTo({ x, y }: Place): void {
    this.quarry.value = undefined;
    this.camera.moveTo(x, y);
  }

  panByPixels(right: number, down: number): void {
    const { x, y, pixelsPerTile } = this.camera;
    this.goTo({ x: x + right / pixelsPerTile, y: y + down / pixelsPerTile });
  }

  zoomBy(factor: number, about?: Place): void {
    const pivot = this.quarry.value ? undefined : about;
    this.camera.zoomTo(this.camera.pixelsPerTile * factor, pivot?.x, pivot?.y);
  }

  showWholeMap(): void {
    this.quarry.value = undefined;
    this.camera.showWholeMap();
  }

  /** Returns false if no ant is there. */
  followAntAt({ x, y }: Place): boolean {
    const { pixelsPerTile } = this.camera;
    const ant = this.ants.nearest(x, y, Math.max(0.75, PICKING_RADIUS_PIXELS / pixelsPerTile));
    if (ant === undefined) return false;
    const onScreen = this.camera.toScreen(x, y);
    this.camera.zoomTo(Math.max(pixelsPerTile, CLOSE_UP_PIXELS_PER_TILE), onScreen.x, onScreen.y);
    this.quarry.value = { ant };
    return true;
  }

  /** Call it before each frame is drawn. */
  update(seconds: number): void {
    this.follow(seconds);
    const { visible, pixelsPerTile } = this.camera;
    const shown = this.view.value;
    if (!samePlace(visible, shown) || visible.width !== shown.width || visible.height !== shown.height) {
      this.view.value = { ...visible, pixelsPerTile };
    }
    const pointer = this.aimedPlace();
    if (!samePlace(pointer, this.pointer.value)) this.pointer.value = pointer;
  }

  aimedPlace(): Place | undefined {
    const aim = this.aim.value;
    return aim === 'middle'
      ? { x: this.camera.x, y: this.camera.y }
      : aim && this.camera.toWorld(aim.x, aim.y);
  }

  private placeOf(quarry: Quarry): Place | undefined {
    if ('player' in quarry) return this.world.state.players.get(quarry.player);
    // An ant is not drawn once it has outrun the view, or when the view is too wide.
    const report = this.antReport.value;
    return this.ants.placeOf(quarry.ant) ?? (report?.id === quarry.ant ? report : undefined);
  }

  private follow(seconds: number): void {
    const quarry = this.quarry.value;
    const found = quarry && this.placeOf(quarry);
    this.quarryPlace.value = found && { x: found.x, y: found.y };
    if (!found) {
      if (quarry && 'player' in quarry) this.quarry.value = undefined;
      return;
    }
    const share = 1 - Math.exp(-seconds / FOLLOWING_LAG_SECONDS);
    const { x, y } = this.camera;
    this.camera.moveTo(x + (found.x - x) * share, y + (found.y - y) * share);
  }
}

function samePlace(a?: Place, b?: Place): boolean {
  return a?.x === b?.x && a?.y === b?.y;
}
