import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';

export function Banner({
  icon: Icon,
  tone,
  children,
}: {
  icon: LucideIcon;
  tone?: string;
  children: ComponentChildren;
}): VNode {
  return (
    <div class="glass banner" data-tone={tone}>
      <Icon />
      {children}
    </div>
  );
}
