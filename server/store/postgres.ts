// All that is particular to PostgreSQL, apart from the leases.
import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { migrate, MIGRATIONS } from './migrations.ts';
import type { Tables } from './tables.ts';

const MOST_CONNECTIONS = 8;
const CONNECT_PATIENCE_MS = 10_000;
/** A number of our choosing, for an advisory lock. */
const MIGRATING_LOCK = 0x616e7401;

// Every bigint here is a time or a count, far below 2^53.
pg.types.setTypeParser(pg.types.builtins.INT8, Number);

export interface PostgresOptions {
  url: string;
  /** Marks its connections, so that they can be ended if it stops answering. */
  processId?: string;
}

export function connectPostgres({ url, processId }: PostgresOptions): Kysely<Tables> {
  const connectionString = new URL(url);
  connectionString.searchParams.set('application_name', processId ?? 'antmosphere');
  const pool = new pg.Pool({
    connectionString: connectionString.href,
    max: MOST_CONNECTIONS,
    connectionTimeoutMillis: CONNECT_PATIENCE_MS,
    keepAlive: true,
  });
  // A connection that breaks fails the query that uses it, and is replaced. Unheard, it would end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  return new Kysely({ dialect: new PostgresDialect({ pool }) });
}

/** Connects, and brings the database up to date. Any number of processes may do so at once. */
export async function openPostgres(
  options: PostgresOptions,
  migrations = MIGRATIONS,
): Promise<Kysely<Tables>> {
  const db = connectPostgres(options);
  try {
    await db.transaction().execute(async (turn) => {
      await sql`select pg_advisory_xact_lock(${MIGRATING_LOCK})`.execute(turn);
      await migrate(db, (migration) => copyTables(db, `before ${migration}`), migrations);
    });
    return db;
  } catch (error) {
    await db.destroy();
    throw error;
  }
}

/** Copies every table's rows, as they are at one moment, into a schema whose name ends in `label`. */
async function copyTables(db: Kysely<Tables>, label: string): Promise<void> {
  const schema = `${new Date().toISOString()} ${label}`;
  const oneMoment = db.transaction().setIsolationLevel('repeatable read');
  await oneMoment.execute(async (transaction) => {
    const { rows } = await sql<{ tablename: string }>`
      select tablename from pg_tables where schemaname = current_schema()`.execute(transaction);
    await transaction.schema.createSchema(schema).execute();
    for (const { tablename } of rows) {
      await sql`create table ${sql.id(schema, tablename)} as table ${sql.id(tablename)}`.execute(transaction);
    }
  });
}
