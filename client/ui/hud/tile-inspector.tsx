import { useComputed } from '@preact/signals';
import { ArrowRight, Pipette, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { contains } from '../../../shared/geometry.ts';
import type { TileReport } from '../../../shared/replies.ts';
import { TILES } from '../../../shared/tiles.ts';
import { TOP_TRAIL_LEVEL, trailToLevel } from '../../../shared/wire/levels.ts';
import { TRAIL_COLOURS } from '../../art/palettes.ts';
import { useGame, usePolled } from '../hooks.ts';
import { IconButton } from '../kit/buttons.tsx';
import { Facts, Meter } from '../kit/frames.tsx';
import { TileIcon } from '../kit/pictures.tsx';
import { cssColour } from '../wording.ts';

const ASK_MS = 250;
const LEAST_WIND = 0.0005;

export function TileInspector(): VNode | null {
  const { attention, world } = useGame();
  const { width, height } = world.mirror;
  const overMap = useComputed(() => {
    const place = attention.pressed.value ?? attention.pointer.value;
    return place !== undefined && contains({ x: 0, y: 0, width, height }, place.x, place.y);
  });
  return overMap.value ? <TileCard /> : null;
}

function TileCard(): VNode | null {
  const { attention, connection, toolbox, world } = useGame();
  // Asked by the clock, not at every move of the pointer.
  const report = usePolled(async () => {
    const place = attention.pressed.value ?? attention.pointer.value;
    const at = place && { x: Math.floor(place.x), y: Math.floor(place.y) };
    const answer = at && (await connection.query('inspectTile', at));
    return answer && { ...answer, ...at };
  }, ASK_MS);
  if (!report) return null;
  const { label, help, stopsAir, stopsAnts } = TILES[report.tile];
  return (
    <section
      class="glass card tile-card"
      aria-label="Tile"
      data-pressed={attention.pressed.value !== undefined}
    >
      <header
        class="heading"
        aria-live={attention.aim.peek() === 'middle' ? 'polite' : 'off'}
        aria-atomic="true"
      >
        <TileIcon tile={report.tile} />
        <h2>
          {label} <small>{`${report.x}, ${report.y}`}</small>
        </h2>
        {attention.pressed.value && world.mayBuild.value && (
          <IconButton icon={Pipette} label="Pick" onClick={() => toolbox.pickTile(report.tile)} />
        )}
        {attention.pressed.value && (
          <IconButton icon={X} label="Close" onClick={() => (attention.pressed.value = undefined)} />
        )}
      </header>
      {stopsAir && stopsAnts && <p class="muted">{help}</p>}
      <Facts
        facts={{
          // A wall has no pressure, and "0 atm" would call it a vacuum.
          ...(!stopsAir && { Pressure: `${report.pressure.toFixed(2)} atm`, Wind: <Wind {...report} /> }),
          ...(!stopsAnts && {
            'Food trail': (
              <Trail label="Food trail" strength={report.foodTrail} colour={TRAIL_COLOURS.food} />
            ),
            'Home trail': (
              <Trail label="Home trail" strength={report.homeTrail} colour={TRAIL_COLOURS.home} />
            ),
          }),
          'Changed by': report.changedBy ? <bdi>{report.changedBy}</bdi> : undefined,
        }}
      />
    </section>
  );
}

function Wind({ windX, windY }: TileReport): VNode {
  const strength = Math.hypot(windX, windY);
  if (strength < LEAST_WIND) return <>Calm</>;
  return (
    <>
      {strength.toFixed(3)} <ArrowRight style={{ rotate: `${Math.atan2(windY, windX)}rad` }} />
    </>
  );
}

/** Strengths span many powers of ten, so the bar is logarithmic, like a trail's brightness. */
function Trail({ label, strength, colour }: { label: string; strength: number; colour: number }): VNode {
  if (strength <= 0) return <>None</>;
  return (
    <>
      {strength < 0.01 ? strength.toExponential(0) : strength.toFixed(2)}
      <Meter label={label} share={trailToLevel(strength) / TOP_TRAIL_LEVEL} colour={cssColour(colour)} />
    </>
  );
}
