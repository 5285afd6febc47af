import { clamp } from '../../shared/geometry.ts';
import type { Sky, Weather as WeatherKind, WeatherSetting } from '../../shared/sky.ts';
import { secondsToTicks } from '../../shared/time.ts';
import type { Random } from './random.ts';

export const DAY_TICKS = secondsToTicks(6 * 60);
const FIRST_HOUR = 0.35;
/** As parts of a day. The night is the shorter, since it is the duller to watch. */
const HALF_NIGHT = 0.13;
const DAWN = 0.1;

const SPELLS: readonly WeatherKind[] = ['rain', 'rain', 'fog', 'snow'];
const CLEAR_SPELL_TICKS = [secondsToTicks(150), secondsToTicks(300)] as const;
const FOUL_SPELL_TICKS = [secondsToTicks(40), secondsToTicks(80)] as const;
const LEAST_PEAK_PERCENT = 55;

const ONSET_TICKS = secondsToTicks(6);
const SETTLE_TICKS = secondsToTicks(30);
const DRY_TICKS = secondsToTicks(20);
const BLINDING_FOG = 0.5;

export interface WeatherSnapshot {
  sky: Sky;
  spell: { peak: number; endsTick: number };
}

/** The hour and the weather, which are the same all over the station. */
export class Weather {
  readonly sky: Sky = { weather: 'clear', intensity: 0, timeOfDay: 0, daylight: 0, snowCover: 0, wetness: 0 };
  readonly spell = { peak: 0, endsTick: 0 };

  constructor(
    setting: WeatherSetting,
    private readonly random: Random,
  ) {
    this.choose(setting, 0);
    this.sky.intensity = this.spell.peak;
    this.setHour(0);
  }

  get foggy(): boolean {
    return this.sky.weather === 'fog' && this.sky.intensity >= BLINDING_FOG;
  }

  /** Left to itself, the weather starts clear. */
  choose(setting: WeatherSetting, tick: number): void {
    this.begin(setting === 'auto' ? 'clear' : setting, tick);
    if (this.sky.weather !== 'clear') this.spell.peak = 1;
  }

  step(setting: WeatherSetting, tick: number): void {
    const { sky, spell } = this;
    const ending = setting === 'auto' && tick >= spell.endsTick;
    const change = (ending ? 0 : spell.peak) - sky.intensity;
    sky.intensity += clamp(change, -1 / ONSET_TICKS, 1 / ONSET_TICKS);
    if (ending && sky.intensity === 0)
      this.begin(sky.weather === 'clear' ? this.random.pick(SPELLS) : 'clear', tick);
    this.settle('snowCover', 'snow');
    this.settle('wetness', 'rain');
    this.setHour(tick + 1);
  }

  restore({ sky, spell }: WeatherSnapshot): void {
    Object.assign(this.sky, sky);
    Object.assign(this.spell, spell);
  }

  private begin(weather: WeatherKind, tick: number): void {
    const { sky, spell, random } = this;
    const [shortest, longest] = weather === 'clear' ? CLEAR_SPELL_TICKS : FOUL_SPELL_TICKS;
    if (sky.weather !== weather) sky.intensity = 0;
    sky.weather = weather;
    spell.peak = weather === 'clear' ? 0 : random.between(LEAST_PEAK_PERCENT, 100) / 100;
    spell.endsTick = tick + random.between(shortest, longest);
  }

  private settle(layer: 'snowCover' | 'wetness', cause: WeatherKind): void {
    const { sky } = this;
    if (sky.weather === cause) sky[layer] = Math.min(1, sky[layer] + sky.intensity / SETTLE_TICKS);
    else if (sky[layer] > 0) sky[layer] = Math.max(0, sky[layer] - 1 / DRY_TICKS);
  }

  private setHour(tick: number): void {
    const hour = (FIRST_HOUR + (tick % DAY_TICKS) / DAY_TICKS) % 1;
    const light = clamp((Math.min(hour, 1 - hour) - HALF_NIGHT) / DAWN, 0, 1);
    this.sky.timeOfDay = hour;
    this.sky.daylight = light * light * (3 - 2 * light);
  }
}
