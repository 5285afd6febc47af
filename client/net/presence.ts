import { effect } from '@preact/signals';

import type { Game } from './game.ts';

const REPORT_MS = 100;

/** Tells the server where this player looks and points, whenever that has changed or the line is new. */
export function reportPresence({ connection, world, attention, toolbox }: Game): void {
  const told = new Map<string, string>();
  const isNews = (topic: string, fields: object): boolean => {
    const [last, now] = [told.get(topic), JSON.stringify(fields)];
    told.set(topic, now);
    return now !== last;
  };
  const report = (): void => {
    const { visible, x, y } = world.camera;
    if (isNews('look', visible)) connection.tell('look', visible);
    const pointer = attention.aimedPlace();
    const point = pointer ? { ...pointer, brush: toolbox.reach.value } : { x, y, brush: 0 };
    if (isNews('point', point)) connection.tell('point', point);
  };
  report();
  setInterval(report, REPORT_MS);
  effect(() => {
    if (connection.status.value.kind === 'live') told.clear();
  });
}
