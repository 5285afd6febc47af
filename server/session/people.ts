import { createHash, randomUUID } from 'node:crypto';
import { PLAYER_COLOURS, ranksAtLeast, type Role } from '../../shared/people.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Author } from '../../shared/replies.ts';
import type { JoinOptions } from '../../shared/requests.ts';
import type { AuthorNumber } from './authorship.ts';

const NAMES = [
  'Weaver',
  'Harvester',
  'Leafcutter',
  'Carpenter',
  'Honeypot',
  'Pharaoh',
  'Driver',
  'Meadow',
  'Acrobat',
];
/** Past this many, whoever has been away longest is forgotten, unless a host has a stake in them. */
const MOST_REMEMBERED = 5000;

/** Changed only through `People.update`, so that every change is saved. */
export type Person = Readonly<{
  /** Public, and derived from the browser's secret identity. */
  id: string;
  number: AuthorNumber;
  name: string;
  colour: number;
  role: Role;
  /** A host chose the role, so a builder's link no longer raises it. */
  roleIsPinned: boolean;
  muted: boolean;
  /** In milliseconds since 1970, as is `joinedAt`. */
  keptOutUntil: number;
  /** When they last joined. */
  joinedAt: number;
}>;

export function asAuthor({ id, name, colour }: Person): Author {
  return { person: id, name, colour };
}

/** Everyone who has been in a world. A rewind leaves them as they are. */
export class People {
  /** Who has changed, or been forgotten, since the saver last looked. */
  readonly changed = new Set<AuthorNumber>();
  /** From the one who has been away longest. */
  private readonly byId = new Map<string, Person>();
  private readonly byNumber = new Map<AuthorNumber, Person>();
  private lastNumber = 0;

  constructor(saved: readonly Person[] = []) {
    for (const person of saved.toSorted((a, b) => a.joinedAt - b.joinedAt)) this.remember(person);
  }

  /** Lets in someone whose link grants `linkRole`. A role, once had, outlasts the link that gave it. */
  admit({ identity = randomUUID(), name, colour }: JoinOptions, linkRole: Role): Person {
    const id = createHash('sha256').update(identity).digest('base64url').slice(0, 16);
    const person = this.byId.get(id) ?? this.newcomer(id);
    const minutesLeft = Math.ceil((person.keptOutUntil - Date.now()) / 60_000);
    if (minutesLeft > 0 && linkRole !== 'host') {
      throw new Refusal(`The host has removed you from this world for another ${minutesLeft} min.`, 403);
    }
    const isRaised = linkRole === 'host' || (!person.roleIsPinned && ranksAtLeast(linkRole, person.role));
    this.update(person, {
      role: isRaised ? linkRole : person.role,
      name: name ?? person.name,
      colour: colour ?? person.colour,
      joinedAt: Date.now(),
    });
    this.remember(person);
    return person;
  }

  update(person: Person, changes: Partial<Person>): void {
    Object.assign(person, changes);
    this.changed.add(person.number);
  }

  withId(id: string): Person {
    const person = this.byId.get(id);
    if (!person) throw new Refusal('There is no such player in this world.', 404);
    return person;
  }

  withNumber(number: AuthorNumber): Person | undefined {
    return this.byNumber.get(number);
  }

  all(): Person[] {
    return [...this.byId.values()];
  }

  private newcomer(id: string): Person {
    const turn = this.lastNumber;
    const round = Math.floor(turn / NAMES.length);
    return {
      id,
      number: turn + 1,
      name: `${NAMES[turn % NAMES.length]} ant${round > 0 ? ` ${round + 1}` : ''}`,
      // In fives, so that neighbours in the list are far apart on the colour wheel.
      colour: PLAYER_COLOURS[(turn * 5) % PLAYER_COLOURS.length],
      role: 'watcher',
      roleIsPinned: false,
      muted: false,
      keptOutUntil: 0,
      joinedAt: 0,
    };
  }

  private remember(person: Person): void {
    this.byId.delete(person.id);
    this.byId.set(person.id, person);
    this.byNumber.set(person.number, person);
    this.lastNumber = Math.max(this.lastNumber, person.number);
    if (this.byId.size <= MOST_REMEMBERED) return;
    for (const { id, number, role, roleIsPinned, muted, keptOutUntil } of this.byId.values()) {
      if (id === person.id || role === 'host' || roleIsPinned || muted || keptOutUntil > Date.now()) continue;
      this.byId.delete(id);
      this.byNumber.delete(number);
      this.changed.add(number);
      return;
    }
  }
}
