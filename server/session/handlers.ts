// What each request does. By the time one of these runs, its fields are valid and its sender may ask it.
import { TRAILS } from '../../shared/colony.ts';
import { contains } from '../../shared/geometry.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Result, TileReport } from '../../shared/replies.ts';
import type { Fields, RequestType } from '../../shared/requests.ts';
import { TICKS_PER_SECOND } from '../../shared/time.ts';
import { inspectAnt } from '../sim/inspect.ts';
import { refuseIfOff } from './doorkeeper.ts';
import type { Deed } from './game.ts';
import { asAuthor, type Person } from './people.ts';
import type { Session } from './session.ts';

export interface Caller {
  session: Session;
  person: Person;
}

type Outcome<T extends RequestType> = Result<T> extends undefined ? void : Result<T>;

export type Handlers<Types extends RequestType, C> = {
  [T in Types]: (fields: Fields<T>, caller: C) => Outcome<T> | Promise<Outcome<T>>;
};

/** These concern a connection, and not the world. */
export type ConnectionRequest = 'look' | 'point' | 'rekey';

export const SESSION_HANDLERS: Handlers<Exclude<RequestType, ConnectionRequest>, Caller> = {
  profile: (profile, { session, person }) => session.people.update(person, profile),
  chat({ text }, { session, person }) {
    refuseIfOff('chat', session.services);
    refuseIfMuted(person);
    session.feed.add({ kind: 'chat', tick: session.world.tick, by: asAuthor(person), text });
  },
  ping({ x, y }, { session, person }) {
    refuseIfMuted(person);
    session.audience?.tell('ping', { by: asAuthor(person), x, y });
  },
  inspectTile: ({ x, y }, { session }) => inspectTile(session, x, y),
  inspectAnt: ({ id }, { session }) => inspectAnt(session.world, id),
  figures: ({ afterTick }, { session }) => session.charts.rowsAfter(afterTick),
  links: (_, { session, person }) => session.access.linksUpTo(person.role),

  edit: ({ edit, stroke }, caller) => submit(caller, { type: 'edit', edit, drag: stroke }),
  undo: (_, caller) => submit(caller, { type: 'undo' }),
  redo: (_, caller) => submit(caller, { type: 'redo' }),
  charge: ({ x, y }, caller) => submit(caller, { type: 'charge', x, y }),
  async countdown(_, caller) {
    await submit(caller, { type: 'countdown' });
    caller.session.note(`${caller.person.name} started the countdown.`);
  },

  adjust: ({ adjustment }, caller) => submit(caller, { type: 'adjust', adjustment }),
  setRole: ({ person, role }, caller) =>
    caller.session.people.update(another(person, caller), { role, roleIsPinned: true }),
  mute: ({ person, muted }, caller) => caller.session.people.update(another(person, caller), { muted }),
  remove({ person, minutes }, caller) {
    const removed = another(person, caller);
    caller.session.people.update(removed, { keptOutUntil: Date.now() + minutes * 60_000 });
    caller.session.audience?.expel(person, 'The host has removed you from this world.');
    caller.session.note(`${caller.person.name} removed ${removed.name}.`);
  },
  async revert({ person }, caller) {
    const target = caller.session.people.withId(person);
    await submit(caller, { type: 'revert', target: target.number });
    caller.session.note(`${caller.person.name} took back everything that ${target.name} built.`);
  },
  lock: (change, { session }) => void Object.assign(session.details, change),
  list({ listed }, { session }) {
    if (listed) refuseIfOff('listing', session.services);
    if (listed && session.isUnlistedByOperator)
      throw new Refusal("The server's operator has unlisted this world.", 403);
    session.details.listed = listed;
  },
  rename: (change, { session }) => void Object.assign(session.details, change),
  async replaceLink({ role }, { session: { access, services } }) {
    access.replace(role);
    // If the store is failing, the code leads to a link that no longer works.
    await services.inviteCodes.withdraw(access, role).catch(() => {});
    return access.linksUpTo('host');
  },
  inviteCode: ({ role }, { session }) => session.services.inviteCodes.issue(session.access, role),
  pause({ paused }, { session }) {
    session.pace.pause(paused);
    session.pace.restart();
    if (!paused) session.faults.warning = '';
  },
  step: (_, { session }) => session.pace.stepOnce(),
  speed({ speed }, { session: { pace, services } }) {
    const top = pace.topSpeed(services.scheduler.ceiling);
    if (speed > top) throw new Refusal(`This world is too costly to run faster than ${top}×.`);
    pace.speed = speed;
    pace.restart();
  },
  async rewind({ tick }, { session, person }) {
    const seconds = Math.round((session.world.tick - tick) / TICKS_PER_SECOND);
    await session.rewind(tick);
    session.note(`${person.name} rewound the world by ${seconds} s.`);
  },
};

function submit({ session, person }: Caller, deed: Deed): Promise<void> {
  return session.queue.submit({ ...deed, author: person.number });
}

function refuseIfMuted({ muted }: Person): void {
  if (muted) throw new Refusal('The host has muted you.', 403);
}

/** So that a world is never left with no host by a slip. */
function another(id: string, { session, person }: Caller): Person {
  if (id === person.id) throw new Refusal('A host cannot do that to themselves.');
  return session.people.withId(id);
}

function inspectTile({ world, game, people }: Session, x: number, y: number): TileReport {
  const { width, height, gas, pheromones } = world;
  if (!contains({ x: 0, y: 0, width, height }, x, y)) throw new Refusal('That place is off the map.');
  const index = y * width + x;
  return {
    tile: world.tiles[index],
    pressure: gas.pressureAt(x, y),
    windX: gas.windX(index),
    windY: gas.windY(index),
    foodTrail: pheromones.strengthAt(TRAILS.indexOf('food'), x, y),
    homeTrail: pheromones.strengthAt(TRAILS.indexOf('home'), x, y),
    changedBy: people.withNumber(game.authorship.authorOf(index))?.name,
  };
}
