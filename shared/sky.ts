export const WEATHERS = ['clear', 'rain', 'snow', 'fog'] as const;
export type Weather = (typeof WEATHERS)[number];

export const WEATHER_SETTINGS = ['auto', ...WEATHERS] as const;
export type WeatherSetting = (typeof WEATHER_SETTINGS)[number];

/** The station's climate. Every number runs from 0 to 1. */
export interface Sky {
  weather: Weather;
  intensity: number;
  /** 0 is midnight, and 0.5 noon. */
  timeOfDay: number;
  /** 0 at night, 1 by day, and between at dawn and dusk. */
  daylight: number;
  snowCover: number;
  wetness: number;
}
