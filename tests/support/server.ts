import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ColyseusTestServer } from '@colyseus/testing';
import { pino } from 'pino';
import { afterAll, afterEach, beforeAll } from 'vitest';
import { Link } from '../../loadtest/link.ts';
import { startServer, type RunningServer, type ServerOptions } from '../../server/cli/server.ts';
import type { WorldRoom } from '../../server/room/world-room.ts';
import { parseScenario } from '../../server/scenario/parse.ts';
import { UNLOAD_AFTER_MS } from '../../server/session/worlds.ts';
import type { CreatedWorld } from '../../shared/api.ts';
import type { Role } from '../../shared/people.ts';
import type { JoinOptions } from '../../shared/requests.ts';

export const SMALL_STATION = `
name: Small station
ants: 30
settings: { weather: clear, lifecycle: false, endlessFood: true }
map: |
  ~~~~~~~~~~~~~~~~
  ~##############~
  ~#............#~
  ~#.NN......FF.#~
  ~#.NN......FF.#~
  ~#............#~
  ~##############~
  ~~~~~~~~~~~~~~~~
`;

/** A real server on loopback, inside the test's process so that a test can also look at its worlds. */
export class TestServer {
  running!: RunningServer;
  colyseus!: ColyseusTestServer;
  /** Every line that it has logged. */
  logged: string[] = [];
  readonly data = mkdtempSync(join(tmpdir(), 'antmosphere-'));
  private links: Link[] = [];

  /** Call it at the top of a test file. Colyseus allows one server in a process. */
  static forThisFile(options: Partial<ServerOptions> = {}) {
    const server = new TestServer();
    beforeAll(() => server.start(options));
    afterEach(() => server.links.splice(0).forEach((link) => link.close()));
    afterAll(async () => {
      await server.running.close();
      rmSync(server.data, { recursive: true });
    });
    return server;
  }

  get url() {
    return this.running.url;
  }

  fetch(path: string, init?: RequestInit) {
    return fetch(new URL(path, this.url), init);
  }

  async json(path: string, init?: RequestInit) {
    return (await this.fetch(path, init)).json();
  }

  async createWorld(scenario = SMALL_STATION, query = '') {
    const headers = { 'content-type': 'application/yaml' };
    const created: CreatedWorld = await this.json(`api/worlds${query}`, {
      method: 'POST',
      headers,
      body: scenario,
    });
    const session = await this.running.worlds.open(created.id);
    const tokens = { watcher: undefined, builder: created.tokens.build, host: created.tokens.host };
    return {
      ...created,
      session,
      room: () => this.colyseus.getRoomById<WorldRoom>(created.id),
      join: (role: Role, options: JoinOptions = {}) =>
        this.join(created.id, { token: tokens[role], ...options }),
    };
  }

  /** Lets the time pass in which every world that has no players is unloaded, until this many are left. */
  async unloadIdle(left = 1) {
    const { worlds } = this.running;
    for (let nowMs = performance.now(); worlds.sessions.length > left; await sleep(20)) {
      worlds.tend((nowMs += UNLOAD_AFTER_MS));
    }
  }

  /** Joins, and looks at the whole map. */
  async join(worldId: string, options: JoinOptions = {}) {
    const link = await Link.open({ url: this.url, worldId }, options);
    this.links.push(link);
    await link.ask('look', { x: 0, y: 0, width: link.mirror.width, height: link.mirror.height });
    return Object.assign(link, { me: () => link.state.players.get(link.room.sessionId)! });
  }

  private async start(options: Partial<ServerOptions>) {
    const log = pino({ level: 'debug' }, { write: (line) => this.logged.push(line) });
    const commons = parseScenario(SMALL_STATION);
    this.running = await startServer({
      host: '127.0.0.1',
      port: 0,
      allowedHosts: [],
      log,
      commons,
      data: this.data,
      ...options,
    });
    const port = Number(new URL(this.url).port);
    this.colyseus = new ColyseusTestServer(Object.assign(this.running.colyseus, { port }));
  }
}
