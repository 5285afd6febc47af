import { expect } from 'vitest';
import type { World } from '../../server/sim/world.ts';
import { TRAILS } from '../../shared/colony.ts';
import { ANT_UNITS_PER_TILE } from '../../shared/wire/ant-list.ts';
import { pressureToLevel, trailToLevel } from '../../shared/wire/levels.ts';
import type { Mirror } from '../../shared/wire/mirror.ts';

/** The ways in which a mirror that looks at the whole map differs from a world, read the obvious way. */
export function differences(mirror: Mirror, world: World) {
  const found = new Set<string>();
  for (let index = 0; index < world.tiles.length; index++) {
    const [x, y] = [index % world.width, Math.floor(index / world.width)];
    const { foodTrail, homeTrail, wear } = mirror.ground.planes;
    const trails = TRAILS.map((_, trail) => trailToLevel(world.pheromones.strengthAt(trail, x, y)));
    if (mirror.tileAt(x, y) !== world.tiles[index]) found.add('tiles');
    if (mirror.gas.planes.pressure[index] !== pressureToLevel(world.gas.pressureAt(x, y)))
      found.add('pressure');
    if (Math.abs(mirror.windXAt(x, y) - world.gas.windX(index)) > 0.1) found.add('wind');
    if (foodTrail[index] !== trails[0] || homeTrail[index] !== trails[1]) found.add('trails');
    if (wear[index] !== world.wear[index]) found.add('wear');
  }

  const seen = new Map<number, { x: number; y: number; look: number }>();
  for (const { count, ids, x, y, looks } of mirror.ants.values()) {
    for (let i = 0; i < count; i++) {
      seen.set(ids[i], { x: x[i] / ANT_UNITS_PER_TILE, y: y[i] / ANT_UNITS_PER_TILE, look: looks[i] });
    }
  }
  const { count, ids, x, y, looks } = world.ants;
  if (seen.size !== count) found.add('the number of ants');
  for (let i = 0; i < count; i++) {
    const ant = seen.get(ids[i]);
    if (ant?.look !== looks[i] || Math.hypot(ant.x - x[i], ant.y - y[i]) > 0.3) found.add('ants');
  }
  return [...found];
}

/** For a paused world, since the slowest stream takes a second to catch up. */
export async function expectInStep(mirror: Mirror, world: World) {
  await expect.poll(() => differences(mirror, world)).toEqual([]);
  expect(mirror.mismatches).toBe(0);
}
