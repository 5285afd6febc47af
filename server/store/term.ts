/** One process's stay among those that share a database. The worlds that it claims are its own until the stay ends. */
export class Term {
  hasEnded = false;

  constructor(
    /** Never used twice. Each write names it, and the database refuses one from a term that has lost the world. */
    readonly number?: number,
    public certainUntilMs = Infinity,
  ) {}

  /** Whether no other process can have its worlds now. A term that is in doubt may yet be renewed. */
  get isCertain(): boolean {
    return !this.hasEnded && performance.now() < this.certainUntilMs;
  }
}

/** That of a server with a data folder, whose lock keeps all others out. */
export const UNCONTESTED = new Term();
