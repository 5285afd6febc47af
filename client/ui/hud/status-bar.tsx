import {
  Apple,
  Bug,
  CloudFog,
  CloudRain,
  Moon,
  Pause,
  Play,
  Snowflake,
  StepForward,
  Sun,
  Wind,
  type LucideIcon,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { WorldState } from '../../../shared/wire/state.ts';
import { useGame, useWatch } from '../hooks.ts';
import { IconButton } from '../kit/buttons.tsx';
import logo from '../logo.svg?no-inline';
import { capitalised, compact, times } from '../wording.ts';

const SKY_ICONS = { day: Sun, night: Moon, rain: CloudRain, snow: Snowflake, fog: CloudFog };
/** Below this share of the speed that was asked for, the world is said to run slow. */
const SLOW_SHARE = 0.9;

export function StatusBar(): VNode {
  const { world } = useGame();
  const name = useWatch((state) => state.name);
  useEffect(() => void (document.title = `${name} · Antmosphere`), [name]);
  return (
    <div class="glass bar status-bar">
      <img src={logo} alt="" />
      <h1 dir="auto">{name}</h1>
      <Figure icon={Bug} label="Ants" pick={({ figures }) => figures.ants} />
      <Figure icon={Apple} label="Loads of food delivered" pick={({ figures }) => figures.delivered} />
      <Figure icon={Wind} label="Air aboard, in tiles at 1 atm" pick={({ figures }) => figures.air} />
      <SkyNow />
      <Pace />
      {world.role.value === 'host' && <PauseAndStep />}
    </div>
  );
}

function Figure({
  icon: Icon,
  label,
  pick,
}: {
  icon: LucideIcon;
  label: string;
  pick: (state: WorldState) => number;
}): VNode {
  const text = useWatch((state) => compact(pick(state)));
  return (
    <span class="figure" data-tip={label}>
      <Icon />
      <span class="unseen">{label}: </span>
      {text}
    </span>
  );
}

function SkyNow(): VNode {
  const now = useWatch(({ sky }) => {
    if (sky.weather !== 'clear') return sky.weather;
    return sky.daylight > 0.5 ? 'day' : 'night';
  });
  const Icon = SKY_ICONS[now];
  return (
    <span class="figure sky" data-tip={capitalised(now)} role="img" aria-label={now}>
      <Icon />
    </span>
  );
}

function paceOf({ clock }: WorldState): string {
  if (clock.seeking) return 'Rewinding…';
  if (clock.paused) return 'Paused';
  if (clock.realSpeed < clock.speed * SLOW_SHARE)
    return `Slow: ${times(Math.max(0.1, Math.round(clock.realSpeed * 10) / 10))}`;
  return clock.speed === 1 ? '' : times(clock.speed);
}

function Pace(): VNode | null {
  const pace = useWatch(paceOf);
  return pace ? <span class="chip">{pace}</span> : null;
}

function PauseAndStep(): VNode {
  const { connection } = useGame();
  const paused = useWatch(({ clock }) => clock.paused);
  return (
    <>
      <IconButton
        icon={paused ? Play : Pause}
        label={paused ? 'Resume' : 'Pause'}
        shortcut="pause"
        onClick={() => connection.ask('pause', { paused: !paused })}
      />
      {paused && (
        <IconButton
          icon={StepForward}
          label="Step one tick"
          shortcut="step"
          onClick={() => connection.ask('step', {})}
        />
      )}
    </>
  );
}
