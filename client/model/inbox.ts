import { signal } from '@preact/signals';
import type { FeedEntry, Notices } from '../../shared/replies.ts';

const ENTRIES_KEPT_OF_A_KIND = 100;
const PINGS_SHOWN = 24;
const PING_MS = 4000;
const TOASTS_SHOWN = 3;

export type Ping = Notices['ping'] & { id: number };

export interface Toast {
  text: string;
  tone: 'trouble' | 'done' | 'note';
}

/** What the player has been told. Every list is bounded, so a hidden tab gathers nothing. */
export class Inbox {
  /** Oldest first. */
  readonly feed = signal<readonly FeedEntry[]>([]);
  /** The id of the last entry that the player has seen in the chat panel. */
  readonly lastRead = signal(-1);
  /** The id of the last entry that has had its turn in the corner of the screen. */
  readonly lastAnnounced = signal(-1);
  readonly pings = signal<readonly Ping[]>([]);
  readonly toasts = signal<readonly Toast[]>([]);
  private pingsReceived = 0;
  private awaitsHistory = false;

  /** A new connection's first entries are the past, and a server that has restarted numbers them afresh. */
  startAgain(): void {
    this.feed.value = [];
    this.awaitsHistory = true;
  }

  receiveFeed(entries: readonly FeedEntry[]): void {
    const byId = new Map([...this.feed.value, ...entries].map((entry) => [entry.id, entry]));
    this.feed.value = latestOfEachKind(
      [...byId.values()].sort((a, b) => a.id - b.id),
      ENTRIES_KEPT_OF_A_KIND,
    );
    if (!this.awaitsHistory) return;
    this.awaitsHistory = false;
    this.lastAnnounced.value = this.lastRead.value = this.feed.value.at(-1)?.id ?? -1;
  }

  receivePing(ping: Notices['ping']): void {
    const id = this.pingsReceived++;
    this.pings.value = [...this.pings.value, { ...ping, id }].slice(-PINGS_SHOWN);
    setTimeout(() => (this.pings.value = this.pings.value.filter((other) => other.id !== id)), PING_MS);
  }

  /** The server's causes start in lower case, to suit a terminal too. */
  say(text: string, tone: Toast['tone'] = 'trouble'): void {
    const toast = { text: asSentence(text), tone };
    if (this.toasts.value.some((shown) => shown.text === toast.text)) return;
    this.toasts.value = [...this.toasts.value, toast].slice(-TOASTS_SHOWN);
  }

  dismiss(toast: Toast): void {
    this.toasts.value = this.toasts.value.filter((other) => other !== toast);
  }
}

/** So that a class's breaches do not push its chat out. */
export function latestOfEachKind(entries: readonly FeedEntry[], most: number): FeedEntry[] {
  const counts = { chat: 0, breach: 0, note: 0 };
  return entries
    .toReversed()
    .filter(({ kind }) => ++counts[kind] <= most)
    .reverse();
}

export function asSentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?…]$/.test(text) ? '' : '.');
}
