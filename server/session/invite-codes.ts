import { randomInt } from 'node:crypto';
import { LIMITS } from '../../shared/limits.ts';
import type { Role } from '../../shared/people.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { InviteCode } from '../../shared/replies.ts';
import type { Store } from '../store/store.ts';
import { Access } from './access.ts';

/** No vowels, so no words; and nothing that is easily misread from the back of a room. */
const ALPHABET = 'BCDFGHJKMNPQRSTVWXZ34679';
const CODE_LENGTH = 6;

/** Short-lived codes that stand for links. A link has one at a time, and any process can redeem it. */
export class InviteCodes {
  constructor(
    private readonly store: Store,
    private readonly serverKey: Uint8Array,
  ) {}

  async issue(access: Access, role: Role): Promise<InviteCode> {
    const secondsLeft = LIMITS.inviteCodeMinutes * 60;
    const link = { role, generation: role === 'watcher' ? 0 : access.generations[role] };
    const fresh = Array.from({ length: CODE_LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
    const expiresAt = Date.now() + secondsLeft * 1000;
    const code = await this.store.database.call('keepCode', access.worldId, link, fresh, expiresAt);
    return code ? { code, secondsLeft } : this.issue(access, role);
  }

  async redeem(typed: string): Promise<string> {
    const found = await this.store.database.call('findCode', typed.replace(/\W/g, '').toUpperCase());
    if (!found) throw new Refusal('That code is wrong, or has run out.', 404);
    const { worldId, role, generation } = found;
    return new Access(this.serverKey, worldId, { builder: generation, host: generation }).linkFor(
      role as Role,
    );
  }

  withdraw({ worldId }: Access, role: Role): Promise<void> {
    return this.store.database.call('dropCode', worldId, role);
  }
}
