import { Link } from '../../loadtest/link.ts';
import type { CreatedWorld } from '../../shared/api.ts';
import { GameApi } from '../support/game-api.ts';
import { ServerProcess } from '../support/server-process.ts';
import { startProxyOf } from './proxy.ts';
import { freePort, query, startPostgres, startRedis } from './services.ts';

/** Notes who makes each write to a world's log or snapshots, in PostgreSQL itself and so whatever a server believes. */
const AUDIT = `
  create table writes (number serial, world_id text, writer text, holder text);
  create function note_write() returns trigger language plpgsql as $$ begin
    insert into writes (world_id, writer, holder) values (new.world_id, current_setting('application_name'),
      (select id from processes join leases using (term) where world_id = new.world_id));
    return new;
  end $$;
  create trigger audit after insert on log for each row execute function note_write();
  create trigger audit after insert on snapshots for each row execute function note_write()`;

/** Three servers, Redis, PostgreSQL and nginx, as docs/cluster.md sets them up. Its `url` is the players'. */
export class Cluster extends GameApi {
  readonly servers = [1, 2, 3].map(() => new ServerProcess());
  redis!: Awaited<ReturnType<typeof startRedis>>;
  postgres!: Awaited<ReturnType<typeof startPostgres>>;
  private nginx?: Awaited<ReturnType<typeof startProxyOf>>;
  private links: Link[] = [];

  async start() {
    [this.redis, this.postgres] = [await startRedis(), await startPostgres()];
    const [port, ...ports] = await Promise.all([0, 1, 2, 3].map(freePort));
    this.url = `https://127.0.0.1:${port}/ants/`;
    this.nginx = await startProxyOf('cluster', port, { 2571: ports[0], 2572: ports[1], 2573: ports[2] });
    // All at once, on an empty database, as a service manager would.
    await Promise.all(
      this.servers.map((server, index) => {
        server.url = `http://127.0.0.1:${ports[index]}/`;
        server.place = ['--database', this.postgres.url];
        server.flags = ['--redis', this.redis.url, '--public-address', `127.0.0.1:${port}/ants/${index + 1}`];
        server.env = { ANTMOSPHERE_PUBLIC_URL: this.url, ANTMOSPHERE_TRUST_PROXY: 'loopback' };
        return server.start();
      }),
    );
    await query(this.postgres.url, AUDIT);
  }

  async stop() {
    await Promise.all(this.servers.map((server) => server.remove()));
    await Promise.all([this.nginx, this.redis, this.postgres].map(async (service) => service?.stop()));
  }

  /** As its host, through nginx: by way of any process, unless one is named. */
  async join({ id, tokens }: CreatedWorld, by?: ServerProcess) {
    const url = by ? `${this.url}${this.servers.indexOf(by) + 1}/` : this.url;
    const link = await Link.open({ url, worldId: id, token: tokens.host });
    this.links.push(link);
    return link;
  }

  leaveAll() {
    for (const link of this.links.splice(0)) link.close();
  }

  async holderOf(worldId: string) {
    const holders = 'select address from processes join leases using (term) where world_id = $1';
    const [holder] = await query<{ address: string }>(this.postgres.url, holders, worldId);
    return this.servers.find(({ url }) => url === holder?.address);
  }

  /** The processes that have written to a world, in turn. */
  async writersOf(worldId: string) {
    const writes = 'select writer from writes where world_id = $1 order by number';
    const writers = (await query<{ writer: string }>(this.postgres.url, writes, worldId)).map(
      (row) => row.writer,
    );
    return writers.filter((writer, index) => writer !== writers[index - 1]);
  }

  writesWithoutLease() {
    return query(this.postgres.url, 'select * from writes where writer is distinct from holder');
  }
}
