// What the parts of a snapshot must agree on, once each is known to be well formed.
import type { z } from 'zod';
import { LIMITS } from '../../shared/limits.ts';
import { areaBound } from '../../shared/shapes.ts';
import { GAS_KINDS } from '../sim/air.ts';
import { GasKind } from '../sim/gas/gas-field.ts';
import type { WorldSnapshot } from '../sim/snapshot.ts';

const RULES: [holds: (snapshot: WorldSnapshot) => boolean, otherwise: string][] = [
  [
    ({ ants }) => ants.columns.ids.length + ants.freeIds.length <= LIMITS.ants,
    `a world is limited to ${LIMITS.ants} ants`,
  ],
  [
    ({ ants: { columns } }) => Object.values(columns).every(({ length }) => length === columns.ids.length),
    'some of its ants are incomplete',
  ],
  [hasEachIdOnce, 'its ants are wrongly numbered'],
  [keepsAirOutOfWalls, 'it has air or wind in a wall or in space'],
  [
    ({ setup: { script } }) => script.every(({ tick }, i) => i === 0 || tick >= script[i - 1].tick),
    'its events are out of order',
  ],
  [
    ({ setup: { script } }) =>
      script.reduce((sum, { command }) => sum + ('shape' in command ? areaBound(command.shape) : 0), 0) <=
      LIMITS.scenarioEventTiles,
    `its events together are limited to ${LIMITS.scenarioEventTiles} tiles`,
  ],
];

export function checkConsistency(snapshot: WorldSnapshot, context: z.RefinementCtx): void {
  const broken = RULES.find(([holds]) => !holds(snapshot));
  if (broken) context.addIssue(broken[1]);
}

/** The living and the dead together hold every id from 0 up. */
function hasEachIdOnce({ ants: { columns, freeIds } }: WorldSnapshot): boolean {
  const isTaken = new Uint8Array(columns.ids.length + freeIds.length);
  for (const ids of [columns.ids, freeIds]) for (const id of ids) isTaken[id] = 1;
  return !isTaken.includes(0);
}

/** The solver never steps these tiles and faces, so air there would be a spring that never runs dry. */
function keepsAirOutOfWalls({ setup: { width, height }, tiles, gas }: WorldSnapshot): boolean {
  const kindAt = (x: number, y: number): number =>
    x >= 0 && y >= 0 && x < width && y < height ? GAS_KINDS[tiles[y * width + x]] : GasKind.space;
  const carriesAir = (one: number, other: number): boolean =>
    Math.min(one, other) >= GasKind.space && Math.max(one, other) >= GasKind.open;
  for (let y = 0; y <= height; y++) {
    for (let x = 0; x <= width; x++) {
      const [kind, index] = [kindAt(x, y), y * width + x];
      const holdsNoAir = kind === GasKind.solid || kind === GasKind.space;
      if (x < width && y < height && holdsNoAir && gas.air[index] !== 0) return false;
      if (y < height && gas.flowX[index + y] !== 0 && !carriesAir(kindAt(x - 1, y), kind)) return false;
      if (x < width && gas.flowY[index] !== 0 && !carriesAir(kindAt(x, y - 1), kind)) return false;
    }
  }
  return true;
}
