// The URLs of PostgreSQL and Redis. They may hold a password, so none is ever printed whole.
import { Refusal } from '../../shared/refusal.ts';

const SERVICES = {
  '--database': {
    name: 'PostgreSQL',
    scheme: /^postgres(ql)?:$/,
    example: 'postgres://user:password@host/name',
  },
  '--redis': { name: 'Redis', scheme: /^rediss?:$/, example: 'redis://:password@host:6379' },
};

type Flag = keyof typeof SERVICES;

export function checkServiceUrl(flag: Flag, typed: string): void {
  const { scheme, example } = SERVICES[flag];
  const url = URL.parse(typed);
  // A bare / or # in a password makes the rest of it look like a path.
  if (url && scheme.test(url.protocol) && !`${url.pathname}${url.hash}`.includes('@') && isDecodable(url))
    return;
  throw new Refusal(
    `Give ${flag} a URL such as ${example}, writing any %, /, # or ? in the password as %25, %2F, %23 or %3F.`,
  );
}

export function withoutSecrets(url: string): string {
  const { protocol, host, pathname } = new URL(url);
  return `${protocol}//${host}${pathname}`;
}

/** One sentence on why a first connection failed, and what to do about it. */
export function cannotConnect(flag: Flag, url: string, error: NodeJS.ErrnoException): Refusal {
  if (error instanceof Refusal) return error;
  const { name } = SERVICES[flag];
  const { code = '', message } = error;
  // The system's codes begin so, and PostgreSQL's own do not.
  const isSilent = code.startsWith('E') || /time(d )?out/.test(message);
  const remedy = isSilent
    ? `start ${name}, or correct its address in ${flag}`
    : `correct ${flag}, or what ${name} allows that user`;
  return new Refusal(
    `Cannot use ${withoutSecrets(url)} (${(message || code).replace(/\.$/, '')}): ${remedy}.`,
  );
}

function isDecodable({ username, password }: URL): boolean {
  try {
    decodeURIComponent(`${username}:${password}`);
    return true;
  } catch {
    return false;
  }
}
