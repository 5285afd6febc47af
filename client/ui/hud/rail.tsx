import {
  ChartLine,
  CircleHelp,
  Crown,
  Eye,
  Globe,
  History,
  MessageSquare,
  UserPlus,
  Users,
} from 'lucide-preact';
import type { ComponentProps, VNode } from 'preact';
import type { PanelName } from '../../model/attention.ts';
import { useGame } from '../hooks.ts';
import { IconButton } from '../kit/buttons.tsx';

export function PanelButton({
  panel,
  ...button
}: { panel: PanelName } & ComponentProps<typeof IconButton>): VNode {
  const { attention } = useGame();
  return (
    <IconButton
      {...button}
      pressed={attention.panel.value === panel}
      onClick={() => attention.togglePanel(panel)}
    />
  );
}

export function Rail(): VNode {
  const { world, roster, connection } = useGame();
  const { feed, lastRead } = connection.inbox;
  const unread = feed.value.filter(({ kind, id }) => kind === 'chat' && id > lastRead.value).length;
  return (
    <nav class="glass bar rail" aria-label="Panels">
      <PanelButton panel="worlds" icon={Globe} label="Worlds" worded />
      <PanelButton panel="people" icon={Users} label="People" badge={roster.present.value.length} />
      <PanelButton panel="chat" icon={MessageSquare} label="Chat" shortcut="chat" badge={unread} />
      <PanelButton panel="charts" icon={ChartLine} label="Charts" />
      <PanelButton panel="timeline" icon={History} label="Time" />
      <PanelButton panel="view" icon={Eye} label="View" />
      {world.role.value === 'host' && <PanelButton panel="host" icon={Crown} label="Host" />}
      <PanelButton panel="help" icon={CircleHelp} label="Help" shortcut="help" />
      <PanelButton panel="invite" icon={UserPlus} label="Invite" tone="accent" worded />
    </nav>
  );
}
