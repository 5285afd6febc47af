import { RotateCcw, Trash2, Users } from 'lucide-preact';
import type { VNode } from 'preact';
import { COMMONS_ID } from '../../../shared/api.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { WEATHER_SETTINGS } from '../../../shared/sky.ts';
import { TUNABLE_NAMES, TUNABLES, type TunableName } from '../../../shared/tuning.ts';
import { deleteWorld } from '../../net/api.ts';
import { tokenIn } from '../../net/membership.ts';
import { isOff } from '../../net/server-settings.ts';
import { useGame, useTask, useWatch } from '../hooks.ts';
import { Button, CarefulButton } from '../kit/buttons.tsx';
import { Choice, Slider, Switch, TextField } from '../kit/fields.tsx';
import { Drawer, Section, Trouble } from '../kit/frames.tsx';

export function HostPanel(): VNode | null {
  const { connection, attention, world } = useGame();
  const now = useWatch(({ name, listed, locked, weatherSetting }) => ({
    name,
    listed,
    locked,
    weatherSetting,
  }));
  if (world.role.value !== 'host') return null;
  const isCommons = connection.worldId === COMMONS_ID;
  return (
    <Drawer title="Host">
      <div class="section">
        <TextField
          label="World’s name"
          value={now.name}
          maxLength={LIMITS.nameLength}
          onChange={(name) => connection.ask('rename', { name })}
        />
        <Switch
          label="Lock building"
          note="Only hosts can build."
          value={now.locked}
          onChange={(locked) => connection.ask('lock', { locked })}
        />
        {!isCommons && !isOff('listing') && (
          <Switch
            label="List publicly"
            note="Anybody on this server can find it and watch."
            value={now.listed}
            onChange={(listed) => connection.ask('list', { listed })}
          />
        )}
        <Button icon={Users} onClick={() => attention.togglePanel('people')}>
          Roles, muting and removing
        </Button>
      </div>
      <Section title="Weather">
        <Choice
          label="Weather"
          options={WEATHER_SETTINGS}
          value={now.weatherSetting}
          onChange={(weather) => connection.ask('adjust', { adjustment: { type: 'weather', weather } })}
        />
      </Section>
      <Tuning />
      {!isCommons && <Deletion />}
    </Drawer>
  );
}

function Tuning(): VNode {
  const { connection } = useGame();
  const values = useWatch(({ tuning }) => Object.fromEntries(tuning.entries()));
  const tune = (name: TunableName, value: number): void =>
    connection.ask('adjust', { adjustment: { type: 'tune', name, value } });
  const changed = TUNABLE_NAMES.filter((name) => values[name] !== TUNABLES[name].initial);
  return (
    <Section title="The colony">
      {TUNABLE_NAMES.map((name) => (
        <Slider key={name} {...TUNABLES[name]} value={values[name]} onChange={(value) => tune(name, value)} />
      ))}
      <Button
        icon={RotateCcw}
        disabled={changed.length === 0}
        onClick={() => changed.forEach((name) => tune(name, TUNABLES[name].initial))}
      >
        Back to the usual values
      </Button>
    </Section>
  );
}

function Deletion(): VNode {
  const { connection } = useGame();
  const task = useTask();
  const remove = async (): Promise<void> => {
    const links = await connection.query('links', {});
    await deleteWorld(connection.worldId, tokenIn(links?.host));
  };
  return (
    <div class="section">
      <CarefulButton
        icon={Trash2}
        question="Delete it for everybody, for good?"
        disabled={task.busy}
        onClick={() => task.run(remove)}
      >
        Delete this world
      </CarefulButton>
      <Trouble text={task.trouble} />
    </div>
  );
}
