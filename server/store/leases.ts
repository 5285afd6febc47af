import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { Refusal } from '../../shared/refusal.ts';
import { LEASE_MS, type Addresses, type Peer } from './lease-table.ts';
import type { Store } from './store.ts';
import { Term } from './term.ts';

const BEAT_MS = 500;
/** A process stops this long before the database would let another begin, since their clocks may drift. */
const MARGIN_MS = 500;

export const ELSEWHERE_STATUS = 421;

/** The world is another process's, or may be. */
export class RunsElsewhere extends Refusal {
  constructor(readonly worldId: string) {
    super('This world is moving to another server. Try again in a moment.', ELSEWHERE_STATUS);
  }
}

/** This process's hold on worlds in a shared database. It is renewed from the main thread, and so lapses if the game hangs. */
export class Leases {
  /** Ended until it has joined. */
  term = Object.assign(new Term(), { hasEnded: true });
  private addresses!: Addresses;
  private inTouchSinceMs = 0;
  private lastHeardMs = -Infinity;
  private readonly left = new AbortController();
  /** By term, for the processes that somebody here is waiting for. */
  private readonly watched = new Map<number, AbortController>();

  constructor(
    private readonly database: Store['database'],
    private readonly processId: string,
    private readonly log: Logger,
  ) {}

  /** A process in the way may be this one's own dead self, so it is given the time to expire. */
  async join(addresses: Addresses): Promise<void> {
    this.addresses = addresses;
    const deadlineMs = performance.now() + LEASE_MS + BEAT_MS;
    for (let rival = await this.beginTerm(); rival; rival = await this.beginTerm()) {
      if (performance.now() > deadlineMs) throw clashBetween(addresses, rival);
      await sleep(BEAT_MS);
    }
    void this.keepBeating();
  }

  /** Resolves to the term that now has the world. Otherwise throws `RunsElsewhere`. */
  async claim(worldId: string): Promise<Term> {
    const { term } = this;
    if (term.isCertain && (await this.database.call('claim', worldId, term.number ?? 0))) return term;
    throw new RunsElsewhere(worldId);
  }

  /** If the database cannot be told, the world's requests keep coming here, and wake it as usual. */
  release(worldId: string): void {
    this.database.call('release', worldId, this.term.number ?? 0).catch(() => {});
  }

  /** The process that has a world, or this one if none has. */
  async holderOf(worldId: string): Promise<Peer> {
    const holder = await this.database.call('holderOf', worldId);
    return holder ?? { term: this.term.number ?? 0, address: this.addresses.address };
  }

  async refuseIfElsewhere(worldId: string): Promise<void> {
    if ((await this.holderOf(worldId)).term !== this.term.number) throw new RunsElsewhere(worldId);
  }

  /** Whether this process is the one that has that term, and can answer for it. */
  isServing(term: number): boolean {
    return term === this.term.number && this.term.isCertain;
  }

  /** Aborts once that process has left, or has been evicted. */
  whileAlive({ term }: Peer): AbortSignal {
    const gone = this.watched.get(term) ?? new AbortController();
    this.watched.set(term, gone);
    setMaxListeners(Infinity, gone.signal);
    return gone.signal;
  }

  async leave(): Promise<void> {
    this.left.abort();
    this.term.hasEnded = true;
    await this.database.call('endTerm', this.processId).catch(() => {});
  }

  /** Resolves to the process that is in the way, if one is. */
  private async beginTerm(): Promise<Addresses | undefined> {
    const startMs = performance.now();
    const answer = await this.database.call('beginTerm', this.processId, this.addresses);
    if ('rival' in answer) return answer.rival;
    this.term = new Term(answer.term);
    this.noteRenewal(startMs);
    return undefined;
  }

  private async keepBeating(): Promise<void> {
    let isFailing = false;
    while (await sleep(BEAT_MS, true, { signal: this.left.signal }).catch(() => false)) {
      try {
        await this.beat();
        if (isFailing) this.log.info('Leases are being renewed again.');
        isFailing = false;
      } catch (err) {
        if (!isFailing && !this.left.signal.aborted) this.log.error({ err }, 'Leases cannot be renewed.');
        isFailing = true;
      }
    }
  }

  private async beat(): Promise<void> {
    const [startMs, watched] = [performance.now(), [...this.watched]];
    const processes = await this.database.call('renewTerm', this.processId);
    const isAlive = (number?: number): boolean => processes.some(({ term }) => term === number);
    for (const [term, gone] of watched) if (!isAlive(term) && this.watched.delete(term)) gone.abort();
    if (!isAlive(this.term.number)) return this.rejoin();
    this.noteRenewal(startMs);
    // If it was the database that was away, the others need as long as this process did to find it again.
    const mayEvict = startMs - this.inTouchSinceMs >= LEASE_MS;
    if (mayEvict && processes.some(({ hasExpired }) => hasExpired))
      await this.database.call('evictExpired', this.processId);
  }

  private noteRenewal(startMs: number): void {
    if (startMs - this.lastHeardMs > LEASE_MS / 2) this.inTouchSinceMs = startMs;
    this.lastHeardMs = startMs;
    // A server that runs alone plays on through an outage of its database, as it would on a full disk.
    if (this.addresses.publicAddress) this.term.certainUntilMs = startMs + LEASE_MS - MARGIN_MS;
  }

  private async rejoin(): Promise<void> {
    if (this.left.signal.aborted) return;
    if (!this.term.hasEnded)
      this.log.warn('This process was not heard from in time, and has lost its worlds.');
    this.term.hasEnded = true;
    // In case a term was begun whose answer never came.
    await this.database.call('endTerm', this.processId);
    const rival = await this.beginTerm();
    if (rival) throw new Error(`The server at ${rival.address} has taken this one's place.`);
  }
}

function clashBetween(own: Addresses, rival: Addresses): Refusal {
  const other = `Another server, at ${rival.address},`;
  if (!own.publicAddress || !rival.publicAddress)
    return new Refusal(
      `${other} is using this database: stop it, or give each --redis and a --public-address of its own.`,
    );
  if (own.publicAddress === rival.publicAddress)
    return new Refusal(`${other} has the --public-address ${own.publicAddress}: give each process its own.`);
  return new Refusal(`${other} has this one's address: give each its machine's private address as --host.`);
}
