import type { VNode } from 'preact';
import { PRESSURE_PALETTES, TOP_OVERLAY_ATM } from '../../art/palettes.ts';
import { useGame, usePolled } from '../hooks.ts';
import { Facts, Heading, Meter } from '../kit/frames.tsx';
import { cssColour, whole } from '../wording.ts';

const SAMPLE_MS = 500;

export function PressureLegend(): VNode | null {
  const { pressure, colourBlind } = useGame().preferences;
  if (!pressure.value) return null;
  const stops = PRESSURE_PALETTES[colourBlind.value ? 'colourBlind' : 'standard'].map(cssColour);
  return (
    <section class="glass card legend" aria-label="Pressure legend">
      <div style={{ background: `linear-gradient(to right, ${stops.join()})` }} />
      <span>Vacuum</span>
      <span>{TOP_OVERLAY_ATM / 2} atm</span>
      <span>{TOP_OVERLAY_ATM}+ atm</span>
    </section>
  );
}

export function Performance(): VNode | null {
  const game = useGame();
  const drawing = usePolled(() => game.measureDrawing(), SAMPLE_MS);
  const line = game.connection.line.value;
  if (!drawing) return null;
  const budgets = drawing.particles.map(({ label, used, most }) => [
    label,
    <>
      {whole(used)} / {whole(most)} <Meter share={used / most} label={label} />
    </>,
  ]);
  return (
    <section class="glass card" aria-label="Performance">
      <Heading title="Performance" onClose={() => (game.attention.showsPerformance.value = false)} />
      <Facts
        facts={{
          'Frame time': `${drawing.frameMs.toFixed(1)} ms`,
          'Frames a second': whole(1000 / drawing.intervalMs),
          'Draw calls': drawing.drawCalls,
          Ping: line && `${line.pingMs} ms`,
          Bandwidth: line && `${line.kBPerSecond.toFixed(1)} kB/s`,
          ...Object.fromEntries(budgets),
        }}
      />
    </section>
  );
}
