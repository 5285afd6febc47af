/** The tables as the latest migration leaves them. Flags are 0 or 1, and text is JSON. */
export interface Tables {
  worlds: { id: string; listed: number; edited: number; used_at: number; settings: string; preview: string };
  people: { world_id: string; number: number; person: string };
  log: { world_id: string; sequence: number; bytes: Uint8Array };
  /** A world has two, in slots 0 and 1. Its log reaches back to the older. */
  snapshots: { world_id: string; slot: number; sequence: number; size: number; bytes: Uint8Array };
}
