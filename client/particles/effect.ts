import type { EventKind, WorldEvent } from '../../shared/events.ts';
import type { Sky } from '../../shared/sky.ts';
import type { ClassName } from './budgets.ts';
import type { Emission } from './emission.ts';
import { definePart, type Part, type PartOptions } from './part.ts';
import type { Probe } from './probe.ts';
import type { RationRule } from './ration.ts';
import type { Source } from './source.ts';
import type { PlaceName } from './survey.ts';

/** Something that the server tells of. The source starts at the event's place, aimed its way. */
export interface EventCause {
  readonly on: readonly EventKind[];
  readonly emissions: readonly Emission[];
  readonly when?: (event: WorldEvent) => boolean;
  readonly shape?: (source: Source, event: WorldEvent) => void;
  /** Causes with the same rule share one ration. */
  readonly ration?: RationRule;
  /** The emitter rides on the nearest ant. */
  readonly ridesAnt?: boolean;
  /** How hard it shakes the screen, up to 1. */
  readonly shake?: (event: WorldEvent) => number;
}

/** Something that lasts. Each particle starts at one of these places, aimed down the wind at its speed. */
export interface LastingCause {
  readonly among: PlaceName;
  readonly emission: Emission;
  /** Multiplies the emission's rate. `weight` is that of all such places in view (see `Survey`). */
  readonly amount: (weight: number, sky: Sky) => number;
  /** Multiplies the particles' size. */
  readonly scale?: (weight: number) => number;
}

/** An ant putting down a foot. The source starts at that foot, aimed backward. */
export interface StepCause {
  readonly onStep: Emission;
  readonly bySurface: (source: Source, ground: Probe, sky: Sky) => void;
}

export type Cause = EventCause | LastingCause | StepCause;
export type Parameters = Record<string, number | boolean | string | readonly number[]>;

/** The gallery's little worlds. */
export type SetName =
  | 'room'
  | 'field'
  | 'nest'
  | 'larder'
  | 'pond'
  | 'path'
  | 'works'
  | 'garden'
  | 'gale'
  | 'breach';

/** A row of the table. */
export interface Effect<Own extends Parameters = Parameters> {
  readonly class: ClassName;
  /** What it tells a player. */
  readonly meaning: string;
  /** Where the gallery plays it, and under what sky. */
  readonly showcase: { set: SetName; sky?: Partial<Sky> };
  /** What the gallery offers for tuning. */
  readonly parameters: Own;
  /** The values that a parameter in words can take. */
  readonly choices?: Record<string, readonly string[]>;
  build(parameters: Own): { parts: Record<string, PartOptions>; causes: Cause[] };
}

/** Ties the types of `parameters` and `build` together. */
export function effect<Own extends Parameters>(row: Effect<Own>): Effect<Own> {
  return row;
}

export interface Repertoire {
  parts: Record<string, Part>;
  causes: Cause[];
}

export function buildRepertoire(effects: Record<string, Effect>): Repertoire {
  const repertoire: Repertoire = { parts: {}, causes: [] };
  for (const [name, row] of Object.entries(effects)) {
    const { parts, causes } = row.build(row.parameters);
    for (const [partName, options] of Object.entries(parts)) {
      if (partName in repertoire.parts) throw new RangeError(`Two effects have a part named ${partName}.`);
      repertoire.parts[partName] = definePart(name, row.class, options);
    }
    repertoire.causes.push(...causes);
  }
  return repertoire;
}
