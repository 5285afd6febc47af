// The state's ordinary fields that come from the session. Schema sends only those whose values change.
import { Charge, type Player, type WorldState } from '../../shared/wire/state.ts';
import type { Person } from '../session/people.ts';
import type { Session } from '../session/session.ts';
import { writeMap } from '../sync/world-fields.ts';

/** A speed that is this close to what was asked is shown as that, so that it does not flicker. */
const REAL_SPEED_TOLERANCE = 0.07;

export function writeSessionFields(state: WorldState, session: Session): void {
  const { name, description, locked } = session.details;
  const { warning, game, people, isListed: listed } = session;
  state.assign({ name, description, listed, locked, warning, blastTick: game.charges.blastTick });
  state.secondsToReset = session.resetsAt
    ? Math.max(1, Math.ceil((session.resetsAt - Date.now()) / 1000))
    : 0;
  writeClock(state.clock, session);
  const charges = game.charges.placed.map(({ x, y, author }) => {
    const { id = '', colour = 0xffffff } = people.withNumber(author) ?? {};
    return [`${x},${y}`, { x, y, person: id, colour }] as const;
  });
  writeMap(state.charges, new Map(charges), Charge);
}

export function writePlayer(player: Player, person: Person, { game }: Session): void {
  player.person = person.id;
  player.name = person.name;
  player.colour = person.colour;
  player.role = person.role;
  player.muted = person.muted;
  player.canUndo = game.undoStacks.top(person.number, 'undo') !== undefined;
  player.canRedo = game.undoStacks.top(person.number, 'redo') !== undefined;
}

function writeClock(clock: WorldState['clock'], session: Session): void {
  const { pace, timeline, breaches, seeking, rewinds, services } = session;
  const { paused, speed, realSpeed } = pace;
  const keepsUp = paused || seeking || realSpeed > speed * (1 - REAL_SPEED_TOLERANCE);
  clock.assign({
    paused,
    speed,
    topSpeed: pace.topSpeed(services.scheduler.ceiling),
    realSpeed: keepsUp ? speed : Number(realSpeed.toPrecision(2)),
    earliestTick: timeline.earliestTick,
    seeking,
    rewinds,
  });
  const shown = clock.breachTicks;
  if (shown.length !== breaches.ticks.length || shown.at(-1) !== breaches.ticks.at(-1)) {
    shown.clear();
    shown.push(...breaches.ticks);
  }
}
