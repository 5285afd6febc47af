import { Download, ScanSearch, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Tally } from '../../../shared/replies.ts';
import { TICKS_PER_SECOND } from '../../../shared/time.ts';
import { plotsOf } from '../../model/series.ts';
import { toolNamed } from '../../model/tools.ts';
import { downloadAddress } from '../../net/api.ts';
import { useGame, useLoaded, usePolled, useWatch } from '../hooks.ts';
import { Button, IconButton, LinkButton } from '../kit/buttons.tsx';
import { Drawer, Section, Trouble } from '../kit/frames.tsx';

const ASK_MS = 1000;
/** A long past comes in several replies. */
const PAGES_AT_ONCE = 6;
const ROWS_KEPT = 3600;

export function ChartsPanel(): VNode {
  const { connection } = useGame();
  // What came after a rewind's point never happened.
  const rewinds = useWatch(({ clock }) => clock.rewinds);
  return (
    <Drawer title="Charts">
      <Plots key={rewinds} />
      <Probes />
      <LinkButton icon={Download} href={downloadAddress(connection.worldId, 'figures.csv')} download>
        Download as CSV
      </LinkButton>
    </Drawer>
  );
}

function useRows(): Tally[] {
  const { connection, world } = useGame();
  const gathered = useMemo(() => ({ rows: [] as Tally[] }), []);
  const gather = async (): Promise<Tally[]> => {
    for (let page = 0; page < PAGES_AT_ONCE; page++) {
      const afterTick = gathered.rows.at(-1)?.tick ?? -1;
      if (world.state.clock.tick < afterTick + TICKS_PER_SECOND) break;
      const later = await connection.query('figures', { afterTick });
      if (!later?.length) break;
      gathered.rows = [...gathered.rows, ...later].slice(-ROWS_KEPT);
    }
    return gathered.rows;
  };
  return usePolled(gather, ASK_MS) ?? gathered.rows;
}

function Plots(): VNode {
  const rows = useRows();
  const { result: library, trouble } = useLoaded(() => import('./chart.tsx'));
  if (!library) return <Trouble text={trouble} />;
  if (rows.length < 2) return <p class="muted">The charts begin once the world has run for a moment.</p>;
  const seconds = rows.map((row) => row.seconds);
  return (
    <>
      {plotsOf(rows).map((plot) => (
        <Section key={plot.title} title={plot.title}>
          <library.Chart
            key={plot.lines.map(({ label }) => label).join('\n')}
            plot={plot}
            seconds={seconds}
          />
        </Section>
      ))}
    </>
  );
}

function Probes(): VNode {
  const { connection, toolbox, world } = useGame();
  const names = useWatch(({ probes }) => [...probes.keys()]);
  const mayBuild = world.mayBuild.value;
  return (
    <Section title="Probes">
      {names.length === 0 && <small>A probe is a box on the map, whose pressure and ants are charted.</small>}
      {names.map((name) => (
        <div key={name} class="row spread">
          <bdi>{name}</bdi>
          {mayBuild && (
            <IconButton
              icon={X}
              label={`Remove ${name}`}
              onClick={() => connection.ask('edit', { edit: { type: 'probe', name } })}
            />
          )}
        </div>
      ))}
      {mayBuild && (
        <Button icon={ScanSearch} onClick={() => toolbox.choose(toolNamed('probe'))}>
          {toolbox.tool.value.id === 'probe' ? 'Now drag a box on the map' : 'Draw a probe'}
        </Button>
      )}
    </Section>
  );
}
