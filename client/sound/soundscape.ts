import type { EventKind, WorldEvent } from '../../shared/events.ts';
import { clamp } from '../../shared/geometry.ts';
import type { LiveWorld } from '../model/live-world.ts';
import { SOUNDS } from './sounds.ts';
import { Synthesiser, type Drone } from './synthesiser.ts';

const VOLUME = 0.3;
/** In atm a substep. About that of a three-tile hole in a full room. */
const LOUDEST_FLOW = 1;
const WIDEST_PAN = 0.7;

/** The air in view. */
export interface AirInView {
  /** Their weight is the flow into space. */
  leaks: { totalWeight: number; middleX: number };
  air: { count: number };
}

/** What a world sounds like from where the camera is. */
export class Soundscape {
  private readonly synthesiser: Synthesiser;
  private readonly hiss: Drone;
  private readonly roar: Drone;
  private readonly rain: Drone;
  private readonly restsUntil = new Map<EventKind, number>();

  constructor(
    private readonly context: BaseAudioContext,
    private readonly world: LiveWorld,
    private readonly inView: AirInView,
  ) {
    this.synthesiser = new Synthesiser(context, VOLUME);
    this.hiss = this.synthesiser.drone(1.2);
    this.roar = this.synthesiser.drone(0.8);
    this.rain = this.synthesiser.drone(0.35);
  }

  /** A pinhole whistles, and a torn hull roars. */
  followAir(): void {
    const { leaks, air } = this.inView;
    const { clock, sky } = this.world.state;
    const leak = clock.paused ? 0 : Math.sqrt(Math.min(1, leaks.totalWeight / LOUDEST_FLOW));
    const pan = this.panOf(leaks.middleX);
    this.hiss.set(0.3 * leak, 5200 - 3000 * leak, pan);
    this.roar.set(0.9 * leak * leak, 260, pan);
    const isRaining = sky.weather === 'rain' && air.count > 0 && !clock.paused;
    this.rain.set(isRaining ? 0.05 * sky.intensity : 0, 1800 + 500 * Math.random(), 0);
  }

  hear(event: WorldEvent): void {
    const sound = SOUNDS[event.kind];
    const now = this.context.currentTime;
    if (!sound || now < (this.restsUntil.get(event.kind) ?? 0)) return;
    this.restsUntil.set(event.kind, now + sound.restSeconds);
    const loudness = sound.loudness?.(event) ?? 1;
    for (const strike of sound.strikes) this.synthesiser.strike(strike, loudness, this.panOf(event.x));
  }

  private panOf(x: number): number {
    const { camera } = this.world;
    return WIDEST_PAN * clamp((x - camera.x) / (camera.x - camera.left), -1, 1);
  }
}
