import { getRawChangesCallback, type Decoder } from '@colyseus/schema';
import type { WorldState } from './state.ts';

/** Notes which streams a patch touches, so that a mirror need not look through hundreds for the few that it did. */
export class ChangedStreams {
  private readonly names = new WeakMap<object, string>();
  private changed = new Set<string>();

  /** Make it before any stream has arrived. */
  constructor(decoder: Decoder<WorldState>) {
    getRawChangesCallback(decoder, (changes) => {
      for (const { ref, dynamicIndex, value } of changes) {
        const isAddedOrRemoved = ref === decoder.state.streams;
        const name = isAddedOrRemoved ? (dynamicIndex as string) : this.names.get(ref);
        if (name !== undefined) this.changed.add(name);
        if (name !== undefined && isAddedOrRemoved && value) this.names.set(value, name);
      }
    });
  }

  take(): Set<string> {
    const { changed } = this;
    this.changed = new Set();
    return changed;
  }
}
