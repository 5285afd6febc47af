import type { Stream } from '../../shared/wire/state.ts';

/** Feeds one stream. It holds its content, and costs anything, only while somebody watches. */
export abstract class Source {
  private watchers = 0;
  private keyIsCurrent = false;

  constructor(readonly stream: Stream) {}

  get watched(): boolean {
    return this.watchers > 0;
  }

  /** Readies the key for a new watcher, and returns its size in bytes. Call it after this patch's deltas. */
  watch(): number {
    if (this.watchers++ === 0) {
      this.open();
      this.stream.checksum = this.checksum();
      this.keyIsCurrent = false;
    }
    if (!this.keyIsCurrent) this.stream.key = this.encodeKey();
    this.keyIsCurrent = true;
    return this.stream.key.length;
  }

  unwatch(): void {
    if (--this.watchers === 0) this.close();
  }

  protected publish(delta: Uint8Array): void {
    const { stream } = this;
    stream.delta = delta;
    stream.sequence = (stream.sequence + 1) & 0xff;
    stream.checksum = this.checksum();
    this.keyIsCurrent = false;
  }

  protected abstract open(): void;
  protected abstract close(): void;
  protected abstract encodeKey(): Uint8Array;
  protected abstract checksum(): number;
}
