// Runs an npm script, first installing and building whatever is out of date.
// It imports no package, since it runs before anything is installed.
import '../server/cli/require-node.js';
import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const CLI = 'dist/server/antmosphere.js';
const VITEST = 'node_modules/vitest/vitest.mjs';
const TSX = 'node_modules/tsx/dist/cli.mjs';

/** The last two undo what `npm install --global` and `npm pack --dry-run` hand down to their scripts. */
const INSTALL_FLAGS = [
  '--include=dev',
  '--ignore-scripts',
  '--loglevel=error',
  '--global=false',
  '--dry-run=false',
];

const SOURCES = {
  server: ['server', 'shared', 'loadtest', 'package.json', 'package-lock.json', 'vite.config.ts'],
  client: ['client', 'shared', 'package-lock.json', 'vite.config.ts'],
};

const TASKS = {
  build: { builds: ['server', 'client'] },
  start: { builds: ['server', 'client'], cli: [] },
  sim: { builds: ['server'], cli: ['sim'] },
  loadtest: { builds: ['server', 'client'], cli: ['loadtest'] },
  dev: { builds: [], node: ['scripts/dev.mjs'] },
  test: { builds: ['server', 'client'], node: [VITEST, 'run', '--project', 'node'] },
  'test:browser': { builds: ['server', 'client'], node: [VITEST, 'run', '--project', 'browser'] },
  'test:cluster': { builds: ['server', 'client'], node: [VITEST, 'run', '--project', 'cluster'] },
  'test:install': { builds: [], node: [VITEST, 'run', '--project', 'install'] },
  bench: { builds: ['server', 'client'], node: [TSX, 'tests/bench/main.ts'] },
  timings: { builds: ['server'], node: [TSX, 'tests/bench/timings.ts'] },
  soak: { builds: ['server'], node: [TSX, 'tests/soak/main.ts'] },
  experiments: { builds: [], node: [TSX, 'tests/experiments/main.ts'] },
  pictures: { builds: ['server', 'client'], node: [TSX, 'scripts/pictures/main.ts'] },
};

function fingerprint(paths, hash = createHash('sha256')) {
  for (const path of paths) {
    const full = join(ROOT, path);
    if (statSync(full).isDirectory()) {
      const children = readdirSync(full).map((name) => join(path, name));
      fingerprint(children, hash);
    } else {
      hash.update(path).update(readFileSync(full));
    }
  }
  return hash;
}

function runNode(notice, command) {
  console.error(notice);
  // Stdout is kept for the task's own data.
  const { status } = spawnSync(process.execPath, command, { cwd: ROOT, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function textOf(path) {
  return existsSync(join(ROOT, path)) ? readFileSync(join(ROOT, path), 'utf8') : undefined;
}

/** Goes by npm's own record of what it has installed, whoever asked it to. */
function installIfStale() {
  const [wanted, installed] = ['package-lock.json', 'node_modules/.package-lock.json'].map(
    (path) => JSON.parse(textOf(path) ?? '{}').packages ?? {},
  );
  const isThere = ([path, { version, optional }]) =>
    !path || optional || installed[path]?.version === version;
  if (Object.entries(wanted).every(isThere)) return;
  runNode('Installing packages…', [process.env.npm_execpath, 'ci', ...INSTALL_FLAGS]);
}

function buildIfStale(side) {
  const [stamp, wanted] = [`dist/${side}/.built`, fingerprint(SOURCES[side]).digest('hex')];
  if (textOf(stamp) === wanted) return;
  runNode(`Building the ${side}…`, ['scripts/build.mjs', side]);
  writeFileSync(join(ROOT, stamp), wanted);
}

const [name, ...args] = process.argv.slice(2);
const task = TASKS[name];

installIfStale();
for (const side of task.builds) buildIfStale(side);

if (task.cli) {
  // In this process, so that signals reach the server; in the caller's folder, so that paths mean what they typed.
  process.chdir(process.env.INIT_CWD ?? ROOT);
  process.argv = [process.execPath, join(ROOT, CLI), ...task.cli, ...args];
  await import(pathToFileURL(join(ROOT, CLI)).href);
} else if (task.node) {
  const child = spawn(process.execPath, [...task.node, ...args], { cwd: ROOT, stdio: 'inherit' });
  process.on('SIGTERM', () => child.kill());
  child.on('exit', (code) => process.exit(code ?? 1));
}
