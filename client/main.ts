import { listenToControls } from './input/controls.ts';
import { Attention } from './model/attention.ts';
import { recall } from './model/memory.ts';
import { Preferences } from './model/preferences.ts';
import { QualityGovernor } from './model/quality-governor.ts';
import { Toolbox } from './model/toolbox.ts';
import type { Game } from './net/game.ts';
import { connectionFromAddress, rememberMembership } from './net/membership.ts';
import { reportPresence } from './net/presence.ts';
import type { Director } from './particles/director.ts';
import { showParticles } from './render/particle-layer.ts';
import { createStage, type Stage } from './render/stage.ts';
import { Speaker } from './sound/speaker.ts';

declare global {
  interface Window {
    /** For the browser's console: `antmosphere.world.state.figures.ants`, say. */
    antmosphere?: Game & { stage: Stage; effects: Director; speaker: Speaker };
  }
}

const surface = document.getElementById('stage')!;
const preferences = new Preferences();
const connection = connectionFromAddress();

async function play(): Promise<void> {
  const world = await connection.open();
  void rememberMembership(connection, world);
  const stage = await createStage(surface, world, preferences);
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
    measureDrawing: () => ({ ...stage.stats, particles: effects.budgets.map((budget) => ({ ...budget })) }),
  };
  const camera = recall(`camera.${connection.worldId}`, 'sessionStorage');
  if (camera) Object.assign(world.camera, camera);
  else world.camera.showWholeMap();
  stage.onFrame(listenToControls(surface, game));
  reportPresence(game);
  window.antmosphere = { ...game, stage, effects, speaker };
}

void play();
