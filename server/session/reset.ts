import { secondsToTicks } from '../../shared/time.ts';
import { World } from '../sim/world.ts';
import { Game } from './game.ts';
import { warmUp } from './opening.ts';
import type { Session } from './session.ts';

/** Takes a world back to how it first opened. It plays on while the new one warms up, and nobody is disconnected. */
export async function resetWorld(session: Session): Promise<void> {
  const world = new World(structuredClone(session.world.setup), session.world.seed);
  await session.runInSlices(warmUp(world, secondsToTicks(session.details.warmUpSeconds)));
  await session.startOver(new Game(world));
}
