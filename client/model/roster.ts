import { effect, signal } from '@preact/signals';
import { ROLES, type Role } from '../../shared/people.ts';
import type { WorldState } from '../../shared/wire/state.ts';
import type { LiveWorld } from './live-world.ts';

const DEPARTED_KEPT = 30;
const ALPHABET = new Intl.Collator(undefined, { numeric: true });

/** One person, however many tabs they have open. */
export interface Member {
  person: string;
  sessionId: string;
  name: string;
  colour: number;
  role: Role;
  muted: boolean;
}

/** Who is here, and who has been, since a host may want to revert the work of somebody who has left. */
export class Roster {
  /** Hosts first, then by name. */
  readonly present = signal<readonly Member[]>([]);
  readonly departed = signal<readonly Member[]>([]);

  constructor(world: LiveWorld) {
    const members = world.watch(membersOf);
    effect(() => {
      const here = new Set(members.value.map(({ person }) => person));
      const seen = [...this.present.peek(), ...this.departed.peek()];
      this.departed.value = seen.filter(({ person }) => !here.has(person)).slice(0, DEPARTED_KEPT);
      this.present.value = members.value.toSorted(
        (a, b) => ROLES.indexOf(b.role) - ROLES.indexOf(a.role) || ALPHABET.compare(a.name, b.name),
      );
    });
  }
}

function membersOf({ players }: WorldState): Member[] {
  const byPerson = new Map<string, Member>();
  players.forEach(({ person, name, colour, role, muted }, sessionId) => {
    byPerson.set(person, { person, sessionId, name, colour, role, muted });
  });
  return [...byPerson.values()];
}
