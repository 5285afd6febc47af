import type { VNode } from 'preact';
import { TOOL_GROUPS, TOOLS } from '../../model/tools.ts';
import { ToolButton } from '../hud/tool-button.tsx';
import { Drawer, Section } from '../kit/frames.tsx';

export function PalettePanel(): VNode {
  return (
    <Drawer title="All tools" kind="palette">
      {TOOL_GROUPS.map((group) => (
        <Section key={group} title={group}>
          <div class="tool-grid">
            {TOOLS.filter((tool) => tool.group === group).map((tool) => (
              <ToolButton key={tool.id} tool={tool} explained />
            ))}
          </div>
        </Section>
      ))}
    </Drawer>
  );
}
