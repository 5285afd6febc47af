export interface Preview {
  tile: number;
  /** As `y * width + x`. */
  indices: readonly number[];
}

/** This player's edits that the server has not yet confirmed or refused. They are drawn as if it had. */
export class Previews {
  /** Oldest first. */
  readonly pending = new Set<Preview>();
  /** Grows with every change. */
  revision = 0;

  /** Returns what takes it away again. */
  show(preview: Preview): () => void {
    this.pending.add(preview);
    this.revision++;
    return () => {
      this.pending.delete(preview);
      this.revision++;
    };
  }
}
