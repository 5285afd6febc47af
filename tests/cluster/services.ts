// Debian's Redis, PostgreSQL and nginx, each on a free loopback port and in a throwaway folder.
import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

const START_PATIENCE_MS = 60_000;
const DEBIAN_POSTGRES = '/usr/lib/postgresql';

type User = { uid?: number; gid?: number };

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

function programNamed(name: string) {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const folders = [
    ...(process.env.PATH?.split(delimiter) ?? []),
    '/usr/sbin',
    ...versions.map((version) => join(DEBIAN_POSTGRES, version, 'bin')),
  ];
  const found = folders.map((folder) => join(folder, name)).find(existsSync);
  if (!found) throw new Error(`${name} is missing. On Debian: apt-get install redis-server postgresql nginx`);
  return found;
}

/** A program that is stopped by `stop`, or else by the system when the process that started it ends. */
class Service {
  readonly folder = mkdtempSync(join(tmpdir(), 'antmosphere-service-'));
  private child?: ChildProcess;
  private exited?: Promise<unknown>;

  constructor(
    private readonly stopSignal: NodeJS.Signals,
    private readonly user: User = {},
  ) {
    if (user.uid && user.gid) chownSync(this.folder, user.uid, user.gid);
  }

  async start(name: string, args: string[], answers: () => Promise<unknown>) {
    const tied = ['--pdeathsig', this.stopSignal, programNamed(name), ...args];
    const child = (this.child = spawn('setpriv', tied, { cwd: this.folder, ...this.user }));
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    this.exited = once(child, 'exit');
    const deadline = Date.now() + START_PATIENCE_MS;
    for (; child.exitCode === null && Date.now() < deadline; await sleep(50)) {
      if (await answers().then(Boolean, () => false)) return;
    }
    await this.remove();
    throw new Error(`${name} did not start:\n${output}`);
  }

  async stop() {
    this.child?.kill(this.stopSignal);
    await this.exited;
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

async function isListening(port: number) {
  const socket = connect(port, '127.0.0.1');
  await once(socket, 'connect');
  return socket.destroy();
}

/** It keeps nothing, so it comes back empty. */
export async function startRedis() {
  const [service, port] = [new Service('SIGKILL'), await freePort()];
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', ''];
  const start = () => service.start('redis-server', args, () => isListening(port));
  await start();
  return {
    url: `redis://127.0.0.1:${port}`,
    downDuring: (work: () => Promise<unknown>) => service.stop().then(work).finally(start),
    stop: () => service.remove(),
  };
}

export async function query<Row extends object>(url: string, text: string, ...values: unknown[]) {
  const client = new pg.Client(url).on('error', () => {});
  try {
    await client.connect();
    return (await client.query<Row>(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** Resolves to the URL of a new, empty database on the same server as `url`. */
export async function newDatabase(url: string) {
  const name = `test_${randomBytes(6).toString('hex')}`;
  await query(url, `create database ${name}`);
  return new URL(name, url).href;
}

export async function startPostgres() {
  // It refuses to run as root.
  const idOf = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));
  const user = process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : {};
  const [service, port] = [new Service('SIGINT', user), await freePort()];
  const [data, passwordFile] = ['data', 'password'].map((name) => join(service.folder, name));
  const password = randomBytes(12).toString('hex');
  writeFileSync(passwordFile, password);
  const setup = ['-D', data, '-U', 'ants', '-A', 'password', '--pwfile', passwordFile, '-E', 'UTF8'];
  execFileSync(programNamed('initdb'), [...setup, '--no-locale', '--no-sync'], {
    cwd: service.folder,
    stdio: 'pipe',
    ...user,
  });
  const url = `postgres://ants:${password}@127.0.0.1:${port}/postgres`;
  const args = ['-D', data, '-h', '127.0.0.1', '-p', String(port), '-k', ''];
  const start = () => service.start('postgres', args, () => query(url, 'select 1'));
  await start();
  return {
    url,
    downDuring: (work: () => Promise<unknown>) => service.stop().then(work).finally(start),
    stop: () => service.remove(),
  };
}

/** `site` is what goes inside nginx's `http` block, and listens on `port`. */
export async function startNginx(site: string, port: number) {
  const service = new Service('SIGKILL');
  const spools = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (use) => `${use}_temp_path ${use};`,
  );
  const whole = `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
    ${process.getuid?.() === 0 ? 'user root;' : ''}
    http { access_log off; ${spools.join(' ')}\n${site}\n}`;
  writeFileSync(join(service.folder, 'nginx.conf'), whole);
  const args = ['-p', service.folder, '-c', 'nginx.conf', '-e', 'stderr'];
  await service.start('nginx', args, () => isListening(port));
  return { stop: () => service.remove() };
}
