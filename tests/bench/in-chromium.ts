import { fileURLToPath } from 'node:url';
import { build, type Rolldown } from 'vite';
import { launchChromium, SMALL_WINDOW } from '../support/browser.ts';

/** Bundles a module and loads it in a blank page. `call` runs one of its exports there. */
export async function loadInChromium(module: URL) {
  const lib = { entry: fileURLToPath(module), name: 'bench', formats: ['iife' as const] };
  const bundles = await build({ configFile: false, logLevel: 'error', build: { write: false, lib } });
  const browser = await launchChromium('--enable-precise-memory-info', '--js-flags=--expose-gc');
  const page = await browser.newPage({ viewport: SMALL_WINDOW });
  await page.addScriptTag({ content: (bundles as Rolldown.RolldownOutput[])[0].output[0].code });
  return {
    call: <Result = number>(name: string) => page.evaluate<Result>(`bench.${name}()`),
    close: () => browser.close(),
  };
}
