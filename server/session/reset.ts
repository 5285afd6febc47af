import { secondsToTicks } from '../../shared/time.ts';
import { World } from '../sim/world.ts';
import { Game } from './game.ts';
import { warmUp } from './opening.ts';
import type { Session } from './session.ts';

/** Takes a world back to how it first opened. It plays on while the new one warms up, and nobody is disconnected. */
export async function resetWorld(session: Session): Promise<void> {
  await session.runInSlices(startOver(session));
  await session.saver?.save();
}

function* startOver(session: Session): Generator<void, void> {
  const world = new World(structuredClone(session.world.setup), session.world.seed);
  yield* warmUp(world, secondsToTicks(session.details.warmUpSeconds));
  // A rewind that ended later would bring the old world back.
  while (session.seeking) yield;
  session.goBackTo(new Game(world));
}
