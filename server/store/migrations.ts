import { Migrator, type ColumnDefinitionBuilder, type Kysely, type Migration } from 'kysely';
import { Refusal } from '../../shared/refusal.ts';

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

/** They run in the order of their names. Never change one that has been released: add another. */
export const MIGRATIONS: Record<string, Migration> = {
  '001-worlds': {
    async up({ schema }) {
      await schema
        .createTable('worlds')
        .addColumn('id', 'text', (column) => column.primaryKey())
        .addColumn('listed', 'integer', required)
        .addColumn('edited', 'integer', required)
        .addColumn('used_at', 'bigint', required)
        .addColumn('settings', 'text', required)
        .addColumn('preview', 'text', required)
        .execute();
      await schema.createIndex('worlds_listed').on('worlds').columns(['listed', 'used_at']).execute();
      await schema.createIndex('worlds_unedited').on('worlds').columns(['edited', 'used_at']).execute();

      // oxlint-disable-next-line typescript/explicit-function-return-type -- Kysely's builder types are unwieldy.
      const partOfWorld = (table: string, key: string) =>
        schema
          .createTable(table)
          .addColumn('world_id', 'text', (column) =>
            column.notNull().references('worlds.id').onDelete('cascade').onUpdate('cascade'),
          )
          .addColumn(key, 'bigint', required)
          .addPrimaryKeyConstraint(`${table}_key`, ['world_id', key] as never);
      await partOfWorld('people', 'number').addColumn('person', 'text', required).execute();
      // SQLite keeps a blob as it is in a column of any type, so PostgreSQL's name for one serves both.
      await partOfWorld('log', 'sequence').addColumn('bytes', 'bytea', required).execute();
      await partOfWorld('snapshots', 'slot')
        .addColumn('sequence', 'bigint', required)
        .addColumn('size', 'integer', required)
        .addColumn('bytes', 'bytea', required)
        .execute();
      await schema.createIndex('snapshots_size').on('snapshots').column('size').execute();
    },
  },
  '002-cluster': {
    async up({ schema }) {
      await schema
        .createTable('codes')
        .addColumn('code', 'text', (column) => column.primaryKey())
        .addColumn('world_id', 'text', (column) =>
          column.notNull().references('worlds.id').onDelete('cascade').onUpdate('cascade'),
        )
        .addColumn('role', 'text', required)
        .addColumn('generation', 'integer', required)
        .addColumn('expires_at', 'bigint', required)
        .execute();
      await schema.createIndex('codes_world').on('codes').column('world_id').execute();
      await schema.createIndex('codes_expiry').on('codes').column('expires_at').execute();
      await schema
        .createTable('secrets')
        .addColumn('name', 'text', (column) => column.primaryKey())
        .addColumn('value', 'text', required)
        .execute();
      await schema
        .createTable('processes')
        .addColumn('term', 'bigserial', (column) => column.primaryKey())
        .addColumn('id', 'text', (column) => column.notNull().unique())
        .addColumn('address', 'text', required)
        .addColumn('public_address', 'text')
        .addColumn('alive_until', 'bigint', required)
        .execute();
      await schema
        .createTable('leases')
        .addColumn('world_id', 'text', (column) => column.primaryKey())
        .addColumn('term', 'bigint', (column) =>
          column.notNull().references('processes.term').onDelete('cascade'),
        )
        .execute();
      await schema.createIndex('leases_term').on('leases').column('term').execute();
    },
  },
  '003-orders': {
    async up({ schema }) {
      await schema
        .createTable('orders')
        .addColumn('world_id', 'text', (column) =>
          column.primaryKey().references('worlds.id').onDelete('cascade').onUpdate('cascade'),
        )
        .addColumn('unlisted', 'integer', required)
        .addColumn('host_generation', 'bigint', required)
        .execute();
    },
  },
};

/** The migrations that the database lacks. Reads it and no more, and refuses one that a newer release has changed. */
export async function pendingMigrations<T>(db: Kysely<T>, migrations = MIGRATIONS): Promise<string[]> {
  const tables = await db.introspection.getTables({ withInternalKyselyTables: true });
  const journal = db as unknown as Kysely<{ kysely_migration: { name: string } }>;
  const done = tables.some(({ name }) => name === 'kysely_migration')
    ? (await journal.selectFrom('kysely_migration').select('name').execute()).map(({ name }) => name)
    : [];
  const unknown = done.find((name) => !(name in migrations));
  if (unknown) {
    throw new Refusal(
      `The database is from a newer Antmosphere, which gave it the migration "${unknown}": upgrade, or restore a backup.`,
    );
  }
  return Object.keys(migrations).filter((name) => !done.includes(name));
}

/** `backUp` is awaited before each migration, unless the database is new and has nothing to lose. */
export async function migrate<T>(
  db: Kysely<T>,
  backUp: (migration: string) => Promise<void>,
  migrations = MIGRATIONS,
): Promise<void> {
  const migrator = new Migrator({ db, provider: { getMigrations: () => Promise.resolve(migrations) } });
  const pending = await pendingMigrations(db, migrations);
  for (const name of pending) {
    if (pending.length < Object.keys(migrations).length) await backUp(name);
    const { error } = await migrator.migrateTo(name);
    if (error) throw error;
  }
}
