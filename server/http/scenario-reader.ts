import type { Scenario } from '../scenario/parse.ts';
import { Thread } from '../store/thread.ts';
import type { ScenarioApi } from './scenario-worker.ts';

/** Reads strangers' scenarios on a thread of its own, since the largest take a second and no tick may wait for that. */
export class ScenarioReader {
  private thread?: Thread<ScenarioApi>;

  read(text: string): Promise<Scenario> {
    this.thread ??= new Thread('scenario-worker', undefined, import.meta.url);
    return this.thread.call('parseScenario', text);
  }

  async stop(): Promise<void> {
    await this.thread?.stop();
  }
}
