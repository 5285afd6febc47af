import type { Room } from 'colyseus.js';

export interface LineFigures {
  pingMs: number;
  kBPerSecond: number;
}

const SAMPLE_MS = 1000;
/** A socket whose network has gone can stay open for minutes. Counted in samples, since a hidden tab's timers run late. */
const SILENT_SAMPLES_WHEN_DEAD = 12;

/** Pings the server and counts what it sends. Returns what stops it. */
export function measureLine(
  room: Pick<Room, 'connection' | 'ping'>,
  { onFigures, onSilence }: { onFigures: (figures: LineFigures) => void; onSilence: () => void },
): () => void {
  let [bytes, pingMs, silentSamples, since] = [0, 0, 0, performance.now()];
  const { events } = room.connection;
  const deliver = events.onmessage;
  events.onmessage = (message: MessageEvent<ArrayBuffer>) => {
    bytes += message.data.byteLength;
    deliver?.(message);
  };
  const timer = setInterval(() => {
    const now = performance.now();
    onFigures({ pingMs, kBPerSecond: bytes / (now - since) });
    silentSamples = bytes > 0 ? 0 : silentSamples + 1;
    [bytes, since] = [0, now];
    if (silentSamples === SILENT_SAMPLES_WHEN_DEAD) onSilence();
    else room.ping((ms) => (pingMs = ms));
  }, SAMPLE_MS);
  return () => clearInterval(timer);
}
