import { createHmac, timingSafeEqual } from 'node:crypto';
import { COMMONS_ID, linkTo, type Links } from '../../shared/api.ts';
import { ranksAtLeast, type Role } from '../../shared/people.ts';

export type TokenRole = Exclude<Role, 'watcher'>;

/** How many times each link has been replaced. */
export type LinkGenerations = Record<TokenRole, number>;

const TOKEN_BYTES = 18;

/** One world's tokens. They are derived from the server's key, so they are never stored. */
export class Access {
  constructor(
    private readonly serverKey: Uint8Array,
    readonly worldId: string,
    readonly generations: LinkGenerations = { builder: 0, host: 0 },
  ) {}

  tokenFor(role: TokenRole): string {
    const subject = `${this.worldId}/${role}/${this.generations[role]}`;
    return createHmac('sha256', this.serverKey)
      .update(subject)
      .digest()
      .toString('base64url', 0, TOKEN_BYTES);
  }

  /** Nothing if the token is not a current one. */
  roleOf(token: string): TokenRole | undefined {
    const given = Buffer.from(token);
    return (['host', 'builder'] as const).find((role) => {
      const expected = Buffer.from(this.tokenFor(role));
      return given.length === expected.length && timingSafeEqual(given, expected);
    });
  }

  get roleWithoutToken(): Role {
    return this.worldId === COMMONS_ID ? 'builder' : 'watcher';
  }

  linkFor(role: Role): string {
    const needsToken = role !== 'watcher' && role !== this.roleWithoutToken;
    return linkTo(this.worldId, needsToken ? this.tokenFor(role) : undefined);
  }

  linksUpTo(role: Role): Links {
    return {
      watch: this.linkFor('watcher'),
      ...(ranksAtLeast(role, 'builder') && { build: this.linkFor('builder') }),
      ...(role === 'host' && { host: this.linkFor('host') }),
    };
  }

  replace(role: TokenRole): void {
    this.generations[role]++;
  }
}
