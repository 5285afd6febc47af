import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import type { Action } from './game.ts';

/** Even a world that is out of time takes this many a beat, so that building stays quick while it runs slow. */
const LEAST_A_BEAT = 8;

interface Waiting {
  action: Action;
  resolve: () => void;
  reject: (reason: unknown) => void;
}

/** Holds actions until the next tick boundary, in the one order in which everybody will see them. */
export class ActionQueue {
  private readonly waiting: Waiting[] = [];

  get isEmpty(): boolean {
    return this.waiting.length === 0;
  }

  /** Settles once the turn that applies it is over, and so after that turn's patch. */
  submit(action: Action): Promise<void> {
    if (this.waiting.length >= LIMITS.queuedActions) {
      throw new Refusal(`This world already has its limit of ${LIMITS.queuedActions} edits waiting.`, 429);
    }
    return new Promise((resolve, reject) => this.waiting.push({ action, resolve, reject }));
  }

  /** A `Refusal` goes to whoever asked. Any other error is the world's fault, and is thrown on as well. */
  drain(beats: number, hasTime: () => boolean, apply: (action: Action) => void): void {
    for (let taken = 0; taken < beats * LEAST_A_BEAT || hasTime(); taken++) {
      const next = this.waiting.shift();
      if (!next) return;
      try {
        apply(next.action);
        next.resolve();
      } catch (error) {
        next.reject(error);
        if (!(error instanceof Refusal)) throw error;
      }
    }
  }

  refuseAll(refusal: Refusal): void {
    for (const { reject } of this.waiting.splice(0)) reject(refusal);
  }
}
