import { SHORTCUTS, type ShortcutName } from '../model/shortcuts.ts';

const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const FRACTIONS: Record<number, string> = { 0.25: '¼', 0.5: '½' };

export const whole = (value: number): string => WHOLE.format(value);
export const compact = (value: number): string => (value < 10_000 ? whole(value) : COMPACT.format(value));
export const counted = (count: number, noun: string): string =>
  `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;
export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
export const times = (speed: number): string => `${FRACTIONS[speed] ?? Number(speed.toPrecision(2))}×`;
export const cssColour = (colour: number): string => `#${colour.toString(16).padStart(6, '0')}`;

/** As `m:ss`, or `h:mm:ss` from the first hour. */
export function clockTime(seconds: number): string {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  if (parts[0] === 0) parts.shift();
  return parts.map((part, i) => String(part).padStart(i > 0 ? 2 : 1, '0')).join(':');
}

export function keysOf(shortcut: ShortcutName): string[] {
  const onMac = /Mac|iPhone|iPad/.test(navigator.platform);
  return SHORTCUTS[shortcut].keys.map((key) => (onMac ? key.replace('Ctrl', 'Cmd') : key));
}
