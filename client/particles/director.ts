import type { WorldEvent } from '../../shared/events.ts';
import type { AntMotion } from '../model/ant-motion.ts';
import type { LiveWorld } from '../model/live-world.ts';
import type { Preferences, Quality } from '../model/preferences.ts';
import type { Budget } from './budgets.ts';
import type { EventCause, Repertoire, StepCause } from './effect.ts';
import { Engine } from './engine.ts';
import { Footfalls } from './footfalls.ts';
import { tileOf } from './probe.ts';
import { Ration, type RationRule } from './ration.ts';
import { Shake } from './shake.ts';
import { NO_ANT, Source } from './source.ts';
import { CauseSpread } from './spread.ts';
import { Survey, SURVEY_SECONDS } from './survey.ts';
import { WorldMoment } from './world-moment.ts';

const SHARE_AT: Record<Quality, number> = { low: 0.3, medium: 0.6, high: 1 };
/** Events come from whole chunks, and so from well off the screen. */
const EVENT_MARGIN_TILES = 6;
/** Ants are drawn a little behind the times, so an event is ahead of its ant. */
const ANT_SEARCH_TILES = 2.5;

/** Turns what happens in a world into emissions, by the causes in the table. */
export class Director {
  readonly engine: Engine;
  readonly survey: Survey;
  readonly shake = new Shake();
  readonly budgets: readonly Budget[];
  private readonly moment: WorldMoment;
  private readonly eventCauses: EventCause[];
  private readonly stepCauses: StepCause[];
  private readonly spreads: CauseSpread[];
  private readonly footfalls: Footfalls;
  private readonly rations = new Map<RationRule, Ration>();
  private readonly source = new Source();
  private isRunning = false;
  private rewinds = 0;
  private nowSeconds = 0;
  private nextSurveySeconds = 0;

  constructor(
    { parts, causes }: Repertoire,
    private readonly world: LiveWorld,
    private readonly ants: AntMotion,
    private readonly preferences: Preferences,
  ) {
    this.moment = new WorldMoment(world.state, ants);
    const engine = (this.engine = new Engine(parts, world.mirror, this.moment));
    this.survey = new Survey(world.mirror, world.camera);
    this.budgets = [engine.pool.total, ...Object.values(engine.pool.classes), engine.emitterBudget];
    this.eventCauses = causes.filter((cause) => 'on' in cause);
    this.stepCauses = causes.filter((cause) => 'onStep' in cause);
    this.spreads = causes
      .filter((cause) => 'among' in cause)
      .map((cause) => new CauseSpread(cause, this.survey, engine));
    this.footfalls = new Footfalls(ants, world.camera, (source) => this.playStep(source));
    for (const { ration } of this.eventCauses) if (ration) this.rations.set(ration, new Ration(ration));
    world.onEvent((event) => this.receive(event));
  }

  /** For when nothing can be seen. It drops everything, and ignores events until the next `advance`. */
  suspend(): void {
    this.isRunning = false;
    this.engine.clear();
    this.shake.stop();
  }

  advance(seconds: number): void {
    const { world, preferences, moment, engine } = this;
    if (world.state.clock.rewinds !== this.rewinds) this.suspend();
    if (!this.isRunning) this.resume();
    moment.advance(world.state, seconds);
    this.nowSeconds += moment.seconds;
    engine.spawner.viewpoint.follow(world.camera);
    engine.spawner.share = SHARE_AT[preferences.activeQuality.value];
    engine.spawner.allowsFlashes = !preferences.reducedMotion.value;
    if (this.nowSeconds >= this.nextSurveySeconds) this.takeSurvey();
    if (this.seesFeet()) this.footfalls.watch(moment);
    engine.step();
    this.shake.advance(moment);
  }

  /** Lasting causes warm up, so the picture is whole from its first frame. */
  private resume(): void {
    this.isRunning = true;
    this.rewinds = this.world.state.clock.rewinds;
    this.nextSurveySeconds = this.nowSeconds;
    this.survey.forget();
    for (const spread of this.spreads) this.engine.play(spread.cause.emission, this.source.reset(), spread);
  }

  private takeSurvey(): void {
    this.nextSurveySeconds = this.nowSeconds + SURVEY_SECONDS;
    this.survey.take();
    for (let i = 0; i < this.spreads.length; i++) this.spreads[i].reconsider(this.moment.sky);
  }

  private seesFeet(): boolean {
    const { pool, spawner } = this.engine;
    for (let i = 0; i < this.stepCauses.length; i++) {
      const { range } = pool.group(this.stepCauses[i].onStep.part).part;
      if (spawner.viewpoint.height < range) return true;
    }
    return false;
  }

  private playStep(source: Source): void {
    const ground = this.engine.probe.read(tileOf(source.x), tileOf(source.y));
    for (let i = 0; i < this.stepCauses.length; i++) {
      this.stepCauses[i].bySurface(source, ground, this.moment.sky);
      this.engine.play(this.stepCauses[i].onStep, source);
    }
  }

  private receive(event: WorldEvent): void {
    const { camera } = this.world;
    const offX = Math.abs(event.x - camera.x) - (camera.x - camera.left);
    const offY = Math.abs(event.y - camera.y) - (camera.y - camera.top);
    if (!this.isRunning || Math.max(offX, offY) > EVENT_MARGIN_TILES) return;
    for (const cause of this.eventCauses) {
      if (cause.on.includes(event.kind) && (cause.when?.(event) ?? true)) this.playEvent(cause, event);
    }
  }

  private playEvent(cause: EventCause, event: WorldEvent): void {
    const { engine } = this;
    const source = this.source.reset();
    source.x = event.x;
    source.y = event.y;
    // An event with no direction gets a random one.
    source.aim(engine.random.signed(), engine.random.signed());
    source.aim(event.dx, event.dy);
    cause.shape?.(source, event);
    if (cause.shake && !this.preferences.reducedMotion.value) this.shake.start(cause.shake(event));
    const ration = cause.ration && this.rations.get(cause.ration);
    if (ration?.grant(cause, source, this.world.camera.pixelsPerTile, this.nowSeconds) === false) return;
    if (cause.ridesAnt) source.ant = this.ants.nearest(event.x, event.y, ANT_SEARCH_TILES) ?? NO_ANT;
    if (source.ant !== NO_ANT) {
      if (engine.isRiding(source.ant)) return;
      this.moment.followAnt(source);
    }
    for (const emission of cause.emissions) engine.play(emission, source);
  }
}
