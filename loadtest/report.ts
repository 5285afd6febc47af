export interface Report {
  /** Bots that stayed to the end. */
  clients: number;
  /** Failed joins, drops, refusals and decode errors. */
  errors: number;
  /** The fewest living ants seen. */
  ants: number;
  checks: number;
  mismatches: number;
  edits: number;
  ticksPerSecond: number;
  tickMs: { p50: number; p99: number };
  editLatencyMs: { p50: number; p99: number };
  kBPerSecond: { mean: number; max: number };
  /** The most that the server had held, by halfway and by the end. */
  serverMemoryMB: { halfway: number; end: number };
  /** How often each error came. */
  causes: Record<string, number>;
}

export function passed({ errors, mismatches }: Report): boolean {
  return errors === 0 && mismatches === 0;
}

export function describeReport(report: Report): string {
  const { tickMs, editLatencyMs, kBPerSecond, serverMemoryMB } = report;
  const count = (value: number): string => value.toLocaleString('en');
  const spread = ({ p50, p99 }: Report['tickMs']): string => `${p50} ms median, ${p99} ms at p99`;
  const rows = [
    ['Bots to the end', count(report.clients)],
    ['Fewest ants', count(report.ants)],
    ['Ticks a second', String(report.ticksPerSecond)],
    ['Tick time', spread(tickMs)],
    ['Edit latency', `${spread(editLatencyMs)}, over ${count(report.edits)} edits`],
    ['Received by a bot', `${kBPerSecond.mean} kB/s mean, ${kBPerSecond.max} kB/s worst`],
    [
      'Server memory',
      `${count(serverMemoryMB.end)} MB at most; ${count(serverMemoryMB.halfway)} MB by halfway`,
    ],
    ['Mismatches', `${count(report.mismatches)} in ${count(report.checks)} checks`],
    ['Errors', count(report.errors)],
    ...Object.entries(report.causes).map(([cause, times]) => ['', `${times} × ${cause}`]),
  ];
  const lines = rows.map(([label, value]) => `${label.padEnd(19)}${value}`);
  return [...lines, '', passed(report) ? 'Passed.' : 'Failed.'].join('\n');
}
