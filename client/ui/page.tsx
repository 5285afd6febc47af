import type { ReadonlySignal } from '@preact/signals';
import { render, type FunctionComponent, type VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { PanelName } from '../model/attention.ts';
import type { Status } from '../net/connection.ts';
import type { Game } from '../net/game.ts';
import { useClearArea } from './clear-area.ts';
import { GameContext, useGame } from './hooks.ts';
import { AntInspector } from './hud/ant-inspector.tsx';
import { Banners } from './hud/banners.tsx';
import { Curtain } from './hud/curtain.tsx';
import { Dock } from './hud/dock.tsx';
import { Ticker } from './hud/feed.tsx';
import { Performance, PressureLegend } from './hud/gauges.tsx';
import { Navigator } from './hud/navigator.tsx';
import { Rail } from './hud/rail.tsx';
import { StatusBar } from './hud/status-bar.tsx';
import { TileInspector } from './hud/tile-inspector.tsx';
import { Marks } from './marks/marks.tsx';
import { ChartsPanel } from './panels/charts.tsx';
import { ChatPanel } from './panels/chat.tsx';
import { HelpPanel } from './panels/help.tsx';
import { HostPanel } from './panels/host.tsx';
import { InvitePanel } from './panels/invite.tsx';
import { PalettePanel } from './panels/palette.tsx';
import { PeoplePanel } from './panels/people.tsx';
import { TimelinePanel } from './panels/timeline.tsx';
import { ViewPanel } from './panels/view.tsx';
import { acceptDroppedFiles } from './worlds/new-world.tsx';
import { WorldBrowser } from './worlds/world-browser.tsx';

const PANELS: Record<PanelName, FunctionComponent> = {
  worlds: WorldBrowser,
  invite: InvitePanel,
  people: PeoplePanel,
  chat: ChatPanel,
  charts: ChartsPanel,
  timeline: TimelinePanel,
  view: ViewPanel,
  host: HostPanel,
  help: HelpPanel,
  palette: PalettePanel,
};

interface PageProps {
  status: ReadonlySignal<Status>;
  /** Nothing until the world has been joined and can be drawn. */
  game: ReadonlySignal<Game | undefined>;
}

export function showPage(parent: HTMLElement, props: PageProps): void {
  render(<Page {...props} />, parent);
}

function Page({ status, game }: PageProps): VNode {
  if (!game.value || status.value.kind === 'ended') return <Curtain status={status.value} />;
  return (
    <GameContext.Provider value={game.value}>
      <Hud />
    </GameContext.Provider>
  );
}

function Hud(): VNode {
  const { attention, toolbox, preferences } = useGame();
  useEffect(() => acceptDroppedFiles(attention), []);
  return (
    <>
      <Marks />
      <div class="hud" data-tool={toolbox.tool.value.id} data-calm={preferences.reducedMotion.value}>
        <div class="top">
          <StatusBar />
          <Rail />
        </div>
        <div class="middle">
          <Banners />
          <div class="left">
            <PressureLegend />
            <AntInspector />
            {attention.showsPerformance.value && <Performance />}
            <TileInspector />
            <Ticker />
          </div>
          <div class="right">
            <OpenPanel />
            <Navigator />
          </div>
        </div>
        <Dock />
      </div>
    </>
  );
}

function OpenPanel(): VNode | null {
  const name = useGame().attention.panel.value;
  useClearArea();
  const Panel = name && PANELS[name];
  return Panel ? <Panel /> : null;
}
