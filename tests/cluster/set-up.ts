// What all of the cluster's test files share: PostgreSQL, and a certificate for loopback that they trust.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { startPostgres } from './services.ts';

declare module 'vitest' {
  interface ProvidedContext {
    /** A folder with `fullchain.pem` and `privkey.pem`. */
    certificates: string;
  }
}

export default async function setUp(project: TestProject) {
  const cwd = mkdtempSync(join(tmpdir(), 'antmosphere-'));
  const request = `req -x509 -newkey rsa:2048 -nodes -days 1 -keyout privkey.pem -out fullchain.pem
    -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1`;
  execFileSync('openssl', request.split(/\s+/), { cwd, stdio: 'pipe' });
  process.env.NODE_EXTRA_CA_CERTS = join(cwd, 'fullchain.pem');
  project.provide('certificates', cwd);
  const postgres = await startPostgres();
  project.provide('postgres', postgres.url);
  return () => postgres.stop().finally(() => rmSync(cwd, { recursive: true }));
}
