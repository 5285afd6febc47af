import { signal } from '@preact/signals';
import { Refusal } from '../shared/refusal.ts';
import { listenToControls } from './input/controls.ts';
import { Attention } from './model/attention.ts';
import type { Camera } from './model/camera.ts';
import { keep, keepSettings, recall } from './model/memory.ts';
import { Preferences } from './model/preferences.ts';
import { QualityGovernor } from './model/quality-governor.ts';
import { Roster } from './model/roster.ts';
import { Toolbox } from './model/toolbox.ts';
import type { Game } from './net/game.ts';
import { connectionFromAddress, rememberMembership } from './net/membership.ts';
import { reportPresence } from './net/presence.ts';
import type { Director } from './particles/director.ts';
import type { Stage } from './render/stage.ts';
import { Speaker } from './sound/speaker.ts';
import { showPage } from './ui/page.tsx';

declare global {
  interface Window {
    /** For the browser's console: `antmosphere.world.state.figures.ants`, say. */
    antmosphere?: Game & { stage: Stage; effects: Director; speaker: Speaker };
  }
}

const surface = document.getElementById('stage')!;
const connection = connectionFromAddress();
const joined = signal<Game | undefined>();

function loadPreferences(): Preferences {
  const preferences = new Preferences();
  const { pressure, activeQuality, reducedMotion, ...lasting } = preferences;
  keepSettings(lasting);
  const system = matchMedia('(prefers-reduced-motion: reduce)');
  reducedMotion.value = system.matches;
  system.addEventListener('change', () => (reducedMotion.value = system.matches));
  return preferences;
}

function placeCamera(camera: Camera): void {
  camera.showWholeMap();
  const key = `camera.${connection.worldId}` as const;
  Object.assign(camera, recall(key, 'sessionStorage'));
  // The last event that a page can count on before it is reloaded or discarded.
  document.addEventListener('visibilitychange', () => {
    const { x, y, pixelsPerTile } = camera;
    keep(key, camera.showsWholeMap ? undefined : { x, y, pixelsPerTile }, 'sessionStorage');
  });
}

async function play(): Promise<void> {
  const preferences = loadPreferences();
  // Phaser is most of the page's bytes, so the world is joined while it is on its way.
  const [world, { createStage }, { showParticles }] = await Promise.all([
    connection.open(),
    import('./render/stage.ts'),
    import('./render/particle-layer.ts'),
  ]);
  void rememberMembership(connection, world);
  const stage = await createStage(surface, world, preferences);
  placeCamera(world.camera);
  const effects = showParticles(stage);
  const speaker = new Speaker(world, preferences, effects.survey.places);
  const governor = new QualityGovernor(preferences);
  stage.onFrame(() => governor.noteFrame(stage.stats.intervalMs));
  const game: Game = {
    connection,
    world,
    preferences,
    toolbox: new Toolbox(world.mayBuild),
    attention: new Attention(world, stage.ants),
    roster: new Roster(world),
    measureDrawing: () => ({ ...stage.stats, particles: effects.budgets.map((budget) => ({ ...budget })) }),
  };
  stage.onFrame(listenToControls(surface, game));
  reportPresence(game);
  joined.value = game;
  window.antmosphere = { ...game, stage, effects, speaker };
}

showPage(document.getElementById('panels')!, { status: connection.status, game: joined });
play().catch((error: Error) => {
  connection.end(error instanceof Refusal ? error.message : 'The game failed to start.', 'reload');
  if (!(error instanceof Refusal)) throw error;
});
