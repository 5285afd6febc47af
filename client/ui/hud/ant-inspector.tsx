import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { AntReport } from '../../../shared/inspection.ts';
import { useGame, usePolled } from '../hooks.ts';
import { Facts, Heading, Meter } from '../kit/frames.tsx';
import { steeringOf } from '../marks/steering.tsx';
import { clockTime } from '../wording.ts';

const ASK_MS = 150;

const DOINGS: Record<AntReport['state'], string> = {
  foraging: 'Looking for food',
  carrying: 'Carrying food home',
  goingHome: 'Going home',
  resting: 'Resting in the nest',
};

export function AntInspector(): VNode | null {
  const quarry = useGame().attention.quarry.value;
  return quarry && 'ant' in quarry ? <AntCard key={quarry.ant} id={quarry.ant} /> : null;
}

function AntCard({ id }: { id: number }): VNode | null {
  const { attention, connection } = useGame();
  const reply = usePolled(() => connection.request('inspectAnt', { id }), ASK_MS);
  const ant = reply && 'result' in reply ? reply.result : undefined;
  useEffect(() => {
    attention.antReport.value = ant;
    return () => void (attention.antReport.value = undefined);
  }, [ant]);
  if (!reply || 'refused' in reply) return null;
  return (
    <section class="glass card ant-card" aria-label="Ant">
      <Heading
        title={`${ant?.scout ? 'Scout' : 'Ant'} ${id}`}
        onClose={() => (attention.quarry.value = undefined)}
      />
      <p role="status">{ant ? DOINGS[ant.state] : 'It has died.'}</p>
      {ant && <AntFacts ant={ant} />}
    </section>
  );
}

function AntFacts({ ant }: { ant: AntReport }): VNode {
  return (
    <>
      <Facts
        facts={{
          Breath: <Meter label="Breath" share={ant.breath} colour="var(--cyan)" />,
          Hunger: <Meter label="Hunger" share={ant.hunger} />,
          Age: clockTime(ant.ageSeconds),
        }}
      />
      <ul class="steering-key" aria-label="What steers it">
        {steeringOf(ant).map(({ label, colour, strength }) => (
          <li key={label} style={{ '--key': colour }} data-idle={strength === 0}>
            {label} <span>{strength === 0 ? '–' : strength.toFixed(2)}</span>
          </li>
        ))}
      </ul>
    </>
  );
}
