import type { Attention } from '../model/attention.ts';
import type { LiveWorld } from '../model/live-world.ts';
import type { Preferences } from '../model/preferences.ts';
import type { Roster } from '../model/roster.ts';
import type { Toolbox } from '../model/toolbox.ts';
import type { Connection } from './connection.ts';

export interface DrawingFigures {
  frameMs: number;
  intervalMs: number;
  drawCalls: number;
  particles: { label: string; used: number; most: number }[];
}

/** A joined world, and this player's part in it. Input and panels both work through it. */
export interface Game {
  connection: Connection;
  world: LiveWorld;
  preferences: Preferences;
  toolbox: Toolbox;
  attention: Attention;
  roster: Roster;
  measureDrawing(): DrawingFigures;
}
