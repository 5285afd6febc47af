import type { Generated } from 'kysely';

/** The tables as the latest migration leaves them. Flags are 0 or 1, and text is JSON. */
export interface Tables {
  worlds: { id: string; listed: number; edited: number; used_at: number; settings: string; preview: string };
  people: { world_id: string; number: number; person: string };
  /** Written only by the operator's commands. */
  orders: { world_id: string; unlisted: number; host_generation: number };
  log: { world_id: string; sequence: number; bytes: Uint8Array };
  /** A world has two, in slots 0 and 1. Its log reaches back to the older. */
  snapshots: { world_id: string; slot: number; sequence: number; size: number; bytes: Uint8Array };
  codes: { code: string; world_id: string; role: string; generation: number; expires_at: number };
  /** This and the rest are empty in SQLite, where the data folder has the key and its lock is the only lease. */
  secrets: { name: string; value: string };
  /** `alive_until` is by the database's clock. Without a `public_address`, a process runs alone. */
  processes: {
    term: Generated<number>;
    id: string;
    address: string;
    public_address: string | null;
    alive_until: number;
  };
  leases: { world_id: string; term: number };
}
