import { inject } from 'vitest';
import { codeIn, manualPage } from '../support/manual.ts';
import { startNginx } from './services.ts';

/** Runs the manual's own nginx configuration, with only its ports and certificate changed. */
export function startProxyOf(page: string, port: number, serverPorts: Record<number, number>) {
  const site = codeIn(manualPage(page), 'nginx')
    .replace(/127\.0\.0\.1:(\d+)/g, (_, given) => `127.0.0.1:${serverPorts[given]}`)
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('/etc/ssl/example.org', inject('certificates'));
  return startNginx(site, port);
}
