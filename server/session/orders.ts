import type { Orders } from '../store/operator-queries.ts';
import type { Session } from './session.ts';

/** Brings a world into line with the operator's commands, which reach it through the database, and so in any process. */
export function obey(session: Session, { unlisted, hostGeneration }: Orders): void {
  const { access, people } = session;
  session.isUnlistedByOperator = unlisted;
  if (hostGeneration <= access.generations.host) return;
  access.generations.host = hostGeneration;
  // A new host link ends the old hosts' rights too, or they could simply ask for it.
  for (const person of people.all()) if (person.role === 'host') people.update(person, { role: 'builder' });
}
