import type { Kysely } from 'kysely';
import type { Tables } from './tables.ts';

/** Which link a class code stands for. The link itself holds a token, and so is not stored. */
export interface CodedLink {
  role: string;
  generation: number;
}

export interface CodeTable {
  /** Resolves to the code that the link already has, or else to `fresh`; to nothing if another link has that. */
  keepCode(worldId: string, link: CodedLink, fresh: string, expiresAt: number): Promise<string | undefined>;
  findCode(code: string): Promise<(CodedLink & { worldId: string }) | undefined>;
  dropCode(worldId: string, role: string): Promise<void>;
}

export function codeTable(db: Kysely<Tables>): CodeTable {
  return {
    async keepCode(worldId, link, fresh, expiresAt) {
      await db.deleteFrom('codes').where('expires_at', '<=', Date.now()).execute();
      const renewed = await db
        .updateTable('codes')
        .set({ expires_at: expiresAt })
        .where((row) => row.and({ world_id: worldId, ...link }))
        .returning('code')
        .executeTakeFirst();
      if (renewed) return renewed.code;
      const added = await db
        .insertInto('codes')
        .values({ code: fresh, world_id: worldId, ...link, expires_at: expiresAt })
        .onConflict((conflict) => conflict.doNothing())
        .returning('code')
        .executeTakeFirst();
      return added?.code;
    },

    findCode: (code) =>
      db
        .selectFrom('codes')
        .select(['world_id as worldId', 'role', 'generation'])
        .where('code', '=', code)
        .where('expires_at', '>', Date.now())
        .executeTakeFirst(),

    async dropCode(worldId, role) {
      await db.deleteFrom('codes').where('world_id', '=', worldId).where('role', '=', role).execute();
    },
  };
}
