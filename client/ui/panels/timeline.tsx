import { GitFork, Pause, Play, Rewind, StepForward } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { clamp } from '../../../shared/geometry.ts';
import { secondsToTicks, SPEEDS, TICKS_PER_SECOND } from '../../../shared/time.ts';
import { openNewWorld } from '../../net/api.ts';
import { isOff } from '../../net/server-settings.ts';
import { useGame, useTask, useWatch } from '../hooks.ts';
import { Button, CarefulButton, keepFocus } from '../kit/buttons.tsx';
import { Choice } from '../kit/fields.tsx';
import { Drawer, Section, Trouble } from '../kit/frames.tsx';
import { clockTime, times } from '../wording.ts';

export function TimelinePanel(): VNode {
  const isHost = useGame().world.role.value === 'host';
  return (
    <Drawer title="Time">
      {isHost && <Speed />}
      <Timeline isHost={isHost} />
    </Drawer>
  );
}

function Speed(): VNode {
  const { connection } = useGame();
  const { paused, speed, topSpeed } = useWatch(({ clock: { paused, speed, topSpeed } }) => ({
    paused,
    speed,
    topSpeed,
  }));
  return (
    <Section title="Speed">
      <Choice
        label="Speed"
        options={SPEEDS}
        wording={times}
        allows={(option) => option <= Math.max(1, topSpeed)}
        value={speed as (typeof SPEEDS)[number]}
        onChange={(chosen) => connection.ask('speed', { speed: chosen })}
      />
      {topSpeed < SPEEDS.at(-1)! && (
        <small>This world is too big for the server to run faster than {times(topSpeed)}.</small>
      )}
      <div class="row">
        <Button icon={paused ? Play : Pause} onClick={() => connection.ask('pause', { paused: !paused })}>
          {paused ? 'Resume' : 'Pause'}
        </Button>
        <Button icon={StepForward} disabled={!paused} onClick={() => connection.ask('step', {})}>
          Step
        </Button>
      </div>
    </Section>
  );
}

function Timeline({ isHost }: { isHost: boolean }): VNode {
  const { connection, world } = useGame();
  const { earliest, now, breaches, seeking } = useWatch(({ clock }) => ({
    earliest: Math.ceil(clock.earliestTick / TICKS_PER_SECOND),
    now: Math.ceil(clock.tick / TICKS_PER_SECOND),
    // The last whole second before each.
    breaches: [...new Set(Array.from(clock.breachTicks, (tick) => Math.ceil(tick / TICKS_PER_SECOND) - 1))],
    seeking: clock.seeking,
  }));
  // Until a point is picked, the handle stays at the present.
  const [picked, setPicked] = useState(Infinity);
  const point = clamp(picked, earliest, now);
  const pick = (second: number): void => setPicked(second < now ? second : Infinity);
  const tick = (): number => Math.min(secondsToTicks(point), world.state.clock.tick);
  const forking = useTask();
  return (
    <Section title="Timeline">
      <div class="timeline">
        {breaches.map((second) => (
          <button
            key={second}
            type="button"
            aria-label={`Just before the breach at ${clockTime(second + 1)}`}
            title={`Just before the breach at ${clockTime(second + 1)}`}
            style={{ '--share': clamp((second - earliest) / (now - earliest), 0, 1) }}
            onClick={() => pick(second)}
            onMouseDown={keepFocus}
          />
        ))}
        <input
          type="range"
          aria-label="Point in time"
          aria-valuetext={clockTime(point)}
          min={earliest}
          max={now}
          value={point}
          onInput={(event) => pick(event.currentTarget.valueAsNumber)}
        />
      </div>
      <div class="row spread">
        <small>{clockTime(earliest)}</small>
        <b>{point === now ? 'Now' : `${clockTime(point)}, which is ${clockTime(now - point)} ago`}</b>
        <small>{clockTime(now)}</small>
      </div>
      <small>Pick a moment, or a red mark for the moment before a breach.</small>
      {isHost && (
        <CarefulButton
          icon={Rewind}
          question="All that came after it is undone. Rewind?"
          disabled={point === now || seeking}
          onClick={() => connection.ask('rewind', { tick: tick() }, () => setPicked(Infinity))}
        >
          Rewind everybody to here
        </CarefulButton>
      )}
      {!isOff('creation') && (
        <Button
          icon={GitFork}
          disabled={forking.busy}
          onClick={() => forking.run(() => openNewWorld({ fork: connection.worldId, tick: tick() }))}
        >
          {forking.busy ? 'Forking…' : 'Fork into a world of my own'}
        </Button>
      )}
      <Trouble text={forking.trouble} />
    </Section>
  );
}
