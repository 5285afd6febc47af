import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import type { Plot } from '../../model/series.ts';
import { capitalised, clockTime, compact, whole } from '../wording.ts';

const HEIGHT_PIXELS = 104;
const LINE_COLOURS = ['#ffb84d', '#5fd4ee', '#ff8fb8', '#a9e34b', '#b9a3ff', '#ff8a65'];
const AXIS: uPlot.Axis = {
  stroke: '#9aa3bd',
  font: '11px system-ui, sans-serif',
  grid: { stroke: '#ffffff12', width: 1 },
  ticks: { show: false },
  gap: 4,
};
const TIME_STEPS_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600];

const colourOf = (line: number): string => LINE_COLOURS[line % LINE_COLOURS.length];
const rounded = (value: number): string => String(Number(value.toFixed(2)));

function optionsFor({ lines }: Plot, width: number, onPoint: (row?: number) => void): uPlot.Options {
  return {
    width,
    height: HEIGHT_PIXELS,
    padding: [8, 12, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false } },
    hooks: { setCursor: [({ cursor }) => onPoint(cursor.idx ?? undefined)] },
    scales: { x: { time: false }, y: { range: (_, _least, most) => [0, most * 1.1 || 1] } },
    axes: [
      { ...AXIS, size: 20, space: 56, incrs: TIME_STEPS_SECONDS, values: (_, marks) => marks.map(clockTime) },
      {
        ...AXIS,
        size: 42,
        space: 22,
        values: (_, marks) => marks.map((mark) => (mark < 10 ? rounded(mark) : compact(mark))),
      },
    ],
    series: [
      {},
      ...lines.map((_, line) => ({
        stroke: colourOf(line),
        fill: lines.length === 1 ? `${colourOf(line)}1f` : undefined,
        width: 1.75,
        points: { show: false },
      })),
    ],
  };
}

/** Its key shows the latest values, or those under the pointer. */
export function Chart({ plot, seconds }: { plot: Plot; seconds: number[] }): VNode {
  const holder = useRef<HTMLDivElement>(null);
  const chart = useRef<uPlot>(null);
  const [pointedRow, setPointedRow] = useState<number>();
  useLayoutEffect(() => {
    const element = holder.current!;
    const made = (chart.current = new uPlot(
      optionsFor(plot, element.clientWidth, setPointedRow),
      [],
      element,
    ));
    const observer = new ResizeObserver(() =>
      made.setSize({ width: element.clientWidth, height: HEIGHT_PIXELS }),
    );
    observer.observe(element);
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, []);
  useLayoutEffect(() => chart.current!.setData([seconds, ...plot.lines.map(({ values }) => values)]), [plot]);
  return (
    <div class="chart">
      <ul>
        {plot.lines.map(({ label, values }, line) => {
          const value = values.at(pointedRow ?? -1) ?? 0;
          return (
            <li key={label} style={{ '--key': colourOf(line) }}>
              <bdi>{capitalised(label)}</bdi> <b>{value < 10 ? rounded(value) : whole(value)}</b>
            </li>
          );
        })}
      </ul>
      <div ref={holder} aria-hidden="true" />
    </div>
  );
}
