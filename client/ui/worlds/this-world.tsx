import { Dices, Download, Repeat } from 'lucide-preact';
import type { VNode } from 'preact';
import { downloadAddress, openNewWorld } from '../../net/api.ts';
import { isOff } from '../../net/server-settings.ts';
import { useGame, useTask, useWatch } from '../hooks.ts';
import { resetDateIn } from '../hud/reset-notice.tsx';
import { Button, LinkButton } from '../kit/buttons.tsx';
import { Section, Trouble } from '../kit/frames.tsx';

export function ThisWorld(): VNode {
  const { worldId } = useGame().connection;
  const { name, description, seed } = useWatch(({ name, description, seed }) => ({
    name,
    description,
    seed,
  }));
  const secondsToReset = useWatch((state) => state.secondsToReset);
  const again = useTask();
  const runAgain = (withSeed?: number): void => again.run(() => openNewWorld({ again: worldId }, withSeed));
  return (
    <Section title="This world">
      <p>
        <bdi class="world-name">{name}</bdi> <span class="chip">Seed {seed}</span>
      </p>
      {description && (
        <p class="muted" dir="auto">
          {description}
        </p>
      )}
      {secondsToReset > 0 && <p class="muted">{resetDateIn(secondsToReset)}</p>}
      <div class="row wrap">
        {!isOff('creation') && (
          <>
            <Button icon={Repeat} disabled={again.busy} onClick={() => runAgain(seed)}>
              Run again
            </Button>
            <Button icon={Dices} disabled={again.busy} onClick={() => runAgain()}>
              With a new seed
            </Button>
          </>
        )}
        <LinkButton icon={Download} href={downloadAddress(worldId, 'file')} download>
          Download
        </LinkButton>
        <LinkButton icon={Download} href={downloadAddress(worldId, 'scenario')} download>
          As a scenario
        </LinkButton>
      </div>
      {again.busy && <small role="status">Building the world…</small>}
      <Trouble text={again.trouble} />
    </Section>
  );
}
