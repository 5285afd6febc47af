import { Bomb, Footprints, Skull, Sprout, X } from 'lucide-preact';
import type { VNode } from 'preact';
import type { DeathCause } from '../../../shared/colony.ts';
import { TICKS_PER_SECOND } from '../../../shared/time.ts';
import { useGame, useWatch } from '../hooks.ts';
import { Banner } from '../kit/banner.tsx';
import { Button, IconButton } from '../kit/buttons.tsx';
import { Name } from '../kit/pictures.tsx';
import { counted } from '../wording.ts';
import { Hint } from './hint.tsx';
import { ResetNotice } from './reset-notice.tsx';
import { Toasts } from './toasts.tsx';
import { Warnings } from './warnings.tsx';

const EPITAPHS: Record<DeathCause, string> = {
  space: 'Its ants were blown into space.',
  suffocation: 'Its ants ran out of air.',
  hunger: 'Its ants starved.',
  age: 'Its ants grew old, and none hatched.',
};

/** What the player should know now, at the top of the world. */
export function Banners(): VNode {
  return (
    <div class="banners" aria-live="polite">
      <Warnings />
      <ResetNotice />
      <DeadColony />
      <Charges />
      <Following />
      <Hint />
      <Toasts />
    </div>
  );
}

function DeadColony(): VNode | null {
  const { connection, world } = useGame();
  const cause = useWatch(({ figures }) => figures.colonyDeath);
  if (!cause) return null;
  return (
    <Banner icon={Skull}>
      <p>
        <b>The colony has died.</b> {EPITAPHS[cause]}
      </p>
      {world.mayBuild.value && (
        <Button
          icon={Sprout}
          tone="accent"
          onClick={() => connection.ask('edit', { edit: { type: 'revive' } })}
        >
          Start a new colony
        </Button>
      )}
    </Banner>
  );
}

function Charges(): VNode | null {
  const { connection, world } = useGame();
  const { count, anyMine, secondsLeft, paused } = useWatch(({ charges, blastTick, clock }) => ({
    count: charges.size,
    anyMine: [...charges.values()].some(({ person }) => person === world.me?.person),
    secondsLeft: blastTick && Math.max(1, Math.ceil((blastTick - clock.tick) / TICKS_PER_SECOND)),
    paused: clock.paused,
  }));
  if (secondsLeft) {
    return (
      <Banner icon={Bomb} tone="trouble">
        <p>{paused ? 'Paused, with the countdown at' : `${counted(count, 'charge')} going off in`}</p>
        <b class="countdown">{secondsLeft}</b>
      </Banner>
    );
  }
  if (!anyMine || !world.mayBuild.value) return null;
  return (
    <Banner icon={Bomb}>
      <p>{counted(count, 'charge')} placed</p>
      <Button tone="danger" onClick={() => connection.ask('countdown', {})}>
        Start the countdown
      </Button>
    </Banner>
  );
}

function Following(): VNode | null {
  const { attention, roster } = useGame();
  const quarry = attention.quarry.value;
  const member =
    quarry && 'player' in quarry && roster.present.value.find(({ sessionId }) => sessionId === quarry.player);
  if (!member) return null;
  return (
    <Banner icon={Footprints}>
      <p>
        Following <Name of={member} />
      </p>
      <IconButton icon={X} label="Stop following" onClick={() => (attention.quarry.value = undefined)} />
    </Banner>
  );
}
