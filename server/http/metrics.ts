// Prometheus metrics, on a port of their own. No label holds a world's id, since that is enough to watch it.
import { createServer, type Server } from 'node:http';
import type { Socket } from 'node:net';
import express from 'express';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Meter, TickPhase } from '../session/meter.ts';
import type { Worlds } from '../session/worlds.ts';
import { objectionTo } from './origins.ts';

const TURN_BUCKETS_SECONDS = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1];
const SAVE_BUCKETS_SECONDS = [0.001, 0.005, 0.025, 0.1, 0.25, 1, 5];

export class Metrics implements Meter {
  private readonly registry = new Registry();
  private readonly phaseSeconds = new Counter({
    ...this.named('tick_phase_seconds_total', 'Time spent on each phase of a tick, over all worlds.'),
    labelNames: ['phase'],
    collect: () => {
      for (const [phase, ms] of this.unreportedMs) this.phaseSeconds.inc({ phase }, ms / 1000);
      this.unreportedMs.clear();
    },
  });
  private readonly ticks = new Counter(this.named('ticks_total', 'Ticks, over all worlds.'));
  private readonly turns = new Histogram({
    ...this.named('turn_seconds', "A running world's turn: its edits, its ticks, and sending the patch."),
    buckets: TURN_BUCKETS_SECONDS,
  });
  private readonly refusals = new Counter({
    ...this.named('refusals_total', 'Refused requests, by way in and HTTP status.'),
    labelNames: ['via', 'status'],
  });
  private readonly saves = new Histogram({
    ...this.named('save_seconds', 'Writes to the store, with the wait for their turn.'),
    labelNames: ['kind'],
    buckets: SAVE_BUCKETS_SECONDS,
  });
  private readonly failedSaves = new Counter(this.named('failed_saves_total', 'Writes that failed.'));
  /** Summed here, since a labelled counter is too slow to touch in every phase of every tick. */
  private readonly unreportedMs = new Map<TickPhase, number>();
  private turnBeganMs = 0;
  private phaseBeganMs = 0;

  constructor(worlds: Worlds, game: Server) {
    collectDefaultMetrics({ register: this.registry });
    const total = (of: (session: Worlds['sessions'][number]) => number): number =>
      worlds.sessions.reduce((sum, session) => sum + of(session), 0);
    this.gauge('clients', 'Connected players.', () => total(({ players }) => players));
    this.gauge('worlds', 'Open worlds.', () => worlds.sessions.length);
    this.gauge('ants', 'Ants in the open worlds.', () => total(({ world }) => world.ants.count));
    this.countBytes(game, 'sent_bytes_total', 'Bytes sent, over sockets and HTTP.', 'bytesWritten');
    this.countBytes(game, 'received_bytes_total', 'Bytes received, over sockets and HTTP.', 'bytesRead');
  }

  turnBegan(): void {
    this.turnBeganMs = this.phaseBeganMs = performance.now();
  }

  readonly phaseEnded = (phase: TickPhase): void => {
    const now = performance.now();
    this.unreportedMs.set(phase, (this.unreportedMs.get(phase) ?? 0) + now - this.phaseBeganMs);
    this.phaseBeganMs = now;
  };

  turnEnded(ticks: number): void {
    if (ticks === 0) return;
    this.ticks.inc(ticks);
    this.turns.observe((performance.now() - this.turnBeganMs) / 1000);
  }

  refused(via: string, status: number): void {
    this.refusals.inc({ via, status });
  }

  saved(kind: string, ms: number): void {
    this.saves.observe({ kind }, ms / 1000);
  }

  saveFailed(): void {
    this.failedSaves.inc();
  }

  /** It is not yet listening. */
  createServer(allowedHosts: readonly string[]): Server {
    const app = express().get('/metrics', async ({ headers }, response) => {
      const objection = objectionTo({ allowedHosts }, headers);
      if (objection) response.status(403).type('text').send(objection);
      else response.type(this.registry.contentType).end(await this.registry.metrics());
    });
    return createServer(app);
  }

  private named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `antmosphere_${name}`, help, registers: [this.registry] };
  }

  private gauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({ ...this.named(name, help), collect: () => gauge.set(read()) });
  }

  /** Sockets count their own bytes, so nothing is added to the cost of sending. */
  private countBytes(game: Server, name: string, help: string, field: 'bytesRead' | 'bytesWritten'): void {
    const counted = new Map<Socket, number>();
    const catchUp = (socket: Socket): void => {
      const before = counted.get(socket) ?? 0;
      // What was still queued when a socket closed drops out of its count.
      counter.inc(Math.max(0, socket[field] - before));
      counted.set(socket, socket[field]);
    };
    const counter = new Counter({
      ...this.named(name, help),
      collect: () => counted.forEach((_, socket) => catchUp(socket)),
    });
    game.on('connection', (socket: Socket) => {
      counted.set(socket, 0);
      socket.once('close', () => {
        catchUp(socket);
        counted.delete(socket);
      });
    });
  }
}
