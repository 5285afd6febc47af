import { useSignalEffect } from '@preact/signals';
import { Bomb } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { clamp } from '../../../shared/geometry.ts';
import type { Ping } from '../../model/inbox.ts';
import { useGame, useWatch } from '../hooks.ts';
import { Cursors } from './cursors.tsx';
import { Mark } from './mark.tsx';
import { BrushOutline, DraftOutline } from './outlines.tsx';
import { Steering } from './steering.tsx';

/** A ping that is off the screen is shown this far inside its edge. */
const PING_INSET_PIXELS = { x: 56, y: 130 };

/** Text and thin lines over the world. One transform moves them all with the camera. */
export function Marks(): VNode {
  const { attention, preferences, toolbox } = useGame();
  const measuring = preferences.probes.value || toolbox.tool.value.id === 'probe';
  const sheet = useRef<HTMLDivElement>(null);
  const lines = useRef<SVGGElement>(null);
  useSignalEffect(() => {
    const { x, y, pixelsPerTile } = attention.view.value;
    const shift = `translate(${-x * pixelsPerTile}px, ${-y * pixelsPerTile}px)`;
    sheet.current!.style.transform = shift;
    sheet.current!.style.setProperty('--tile', `${pixelsPerTile}px`);
    lines.current!.setAttribute('transform', `scale(${pixelsPerTile}) translate(${-x} ${-y})`);
  });
  return (
    <div class="marks" aria-hidden="true">
      <svg class="lines">
        <g ref={lines}>
          <DraftOutline />
          <BrushOutline />
          <Steering />
        </g>
      </svg>
      <div ref={sheet}>
        {measuring && <Probes />}
        <Charges />
        {preferences.cursors.value && <Cursors />}
        <Pings />
      </div>
    </div>
  );
}

function Probes(): VNode {
  const probes = useWatch((state) =>
    [...state.probes.entries()].map(([name, { x, y, width, height }]) => ({ name, x, y, width, height })),
  );
  return (
    <>
      {probes.map((probe) => (
        <Mark key={probe.name} kind="probe" at={probe}>
          <bdi class="tag">{probe.name}</bdi>
        </Mark>
      ))}
    </>
  );
}

function Charges(): VNode {
  const charges = useWatch((state) =>
    [...state.charges.entries()].map(([key, { x, y, colour }]) => ({ key, x, y, colour })),
  );
  const lit = useWatch(({ blastTick }) => blastTick > 0);
  return (
    <>
      {charges.map(({ key, x, y, colour }) => (
        <Mark key={key} kind={lit ? 'charge lit' : 'charge'} at={{ x: x + 0.5, y: y + 0.5 }} colour={colour}>
          <Bomb />
        </Mark>
      ))}
    </>
  );
}

function Pings(): VNode {
  const { pings } = useGame().connection.inbox;
  return (
    <>
      {pings.value.map((ping) => (
        <PingMark key={ping.id} ping={ping} />
      ))}
    </>
  );
}

function PingMark({ ping }: { ping: Ping }): VNode {
  const view = useGame().attention.view.value;
  const keptInside = (at: number, from: number, span: number, insetPixels: number): number => {
    const inset = insetPixels / view.pixelsPerTile;
    return at >= from && at <= from + span ? at : clamp(at, from + inset, from + span - inset);
  };
  const x = keptInside(ping.x, view.x, view.width, PING_INSET_PIXELS.x);
  const y = keptInside(ping.y, view.y, view.height, PING_INSET_PIXELS.y);
  const away = x !== ping.x || y !== ping.y;
  return (
    <Mark kind={away ? 'ping away' : 'ping'} at={{ x, y }} colour={ping.by.colour}>
      {away && <i style={{ rotate: `${Math.atan2(ping.y - y, ping.x - x)}rad` }} />}
      <bdi class="tag">{ping.by.name}</bdi>
    </Mark>
  );
}
