import { randomInt } from 'node:crypto';
import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { InviteCode } from '../../shared/replies.ts';

/** No vowels, so no words; and nothing that is easily misread from the back of a room. */
const ALPHABET = 'BCDFGHJKMNPQRSTVWXZ34679';
const CODE_LENGTH = 6;
const LIFETIME_MS = LIMITS.inviteCodeMinutes * 60_000;

/** Short-lived codes that stand for links. A link has one code at a time. */
export class InviteCodes {
  private readonly issued = new Map<string, { link: string; expiresAt: number }>();

  issue(link: string): InviteCode {
    this.dropWhere(({ expiresAt }) => expiresAt <= Date.now());
    const code = [...this.issued].find(([, entry]) => entry.link === link)?.[0] ?? this.unusedCode();
    this.issued.set(code, { link, expiresAt: Date.now() + LIFETIME_MS });
    return { code, secondsLeft: LIFETIME_MS / 1000 };
  }

  redeem(typed: string): string {
    const entry = this.issued.get(typed.replace(/[\s-]/g, '').toUpperCase());
    if (!entry || entry.expiresAt <= Date.now())
      throw new Refusal('That code is wrong, or has run out.', 404);
    return entry.link;
  }

  withdraw(link: string): void {
    this.dropWhere((entry) => entry.link === link);
  }

  private dropWhere(matches: (entry: { link: string; expiresAt: number }) => boolean): void {
    for (const [code, entry] of this.issued) if (matches(entry)) this.issued.delete(code);
  }

  private unusedCode(): string {
    const code = Array.from({ length: CODE_LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
    return this.issued.has(code) ? this.unusedCode() : code;
  }
}
