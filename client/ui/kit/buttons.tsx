import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ShortcutName } from '../../model/shortcuts.ts';
import { keysOf } from '../wording.ts';

interface ButtonProps {
  icon?: LucideIcon;
  tone?: 'accent' | 'danger';
  disabled?: boolean;
  /** Without it, the button submits its form. */
  onClick?: () => void;
  children: ComponentChildren;
}

/** A clicked button leaves the focus on the world, so that Space and the arrows go on working there. */
export function keepFocus(event: MouseEvent): void {
  event.preventDefault();
  // A text box with no form hands in its text when it is left.
  if (document.activeElement instanceof HTMLInputElement && !document.activeElement.form)
    document.activeElement.blur();
}

export function Button({ icon: Icon, tone, disabled, onClick, children }: ButtonProps): VNode {
  return (
    <button
      type={onClick ? 'button' : 'submit'}
      class="button"
      data-tone={tone}
      disabled={disabled}
      onClick={onClick}
      onMouseDown={keepFocus}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon;
  label: string;
  shortcut?: ShortcutName;
  pressed?: boolean;
  /** Shows the label too, where there is room. */
  worded?: boolean;
  badge?: number;
}

export function IconButton({
  icon: Icon,
  label,
  shortcut,
  pressed,
  worded,
  badge,
  ...button
}: IconButtonProps): VNode {
  return (
    <button
      type={button.onClick ? 'button' : 'submit'}
      class="icon-button"
      aria-label={label}
      aria-pressed={pressed}
      data-tip={worded ? undefined : shortcut ? `${label} · ${keysOf(shortcut)[0]}` : label}
      data-tone={button.tone}
      disabled={button.disabled}
      onClick={button.onClick}
      onMouseDown={keepFocus}
    >
      <Icon />
      {worded && <span class="wide-only">{label}</span>}
      {badge ? <span class="badge">{badge}</span> : undefined}
    </button>
  );
}

/** For what cannot be undone: the first press asks `question`. */
export function CarefulButton({
  question,
  onClick,
  ...button
}: ButtonProps & { question: string; onClick: () => void }): VNode {
  const [asking, setAsking] = useState(false);
  const press = (): void => {
    setAsking(!asking);
    if (asking) onClick();
  };
  return (
    <span class="careful" data-asking={asking}>
      <span role="status">{asking && question}</span>
      <Button {...button} tone={asking ? 'danger' : button.tone} onClick={press}>
        {asking ? 'Yes, do it' : button.children}
      </Button>
      {asking && <Button onClick={() => setAsking(false)}>Cancel</Button>}
    </span>
  );
}

export function LinkButton({
  icon: Icon,
  href,
  download,
  children,
}: ButtonProps & { href: string; download?: boolean }): VNode {
  return (
    <a class="button" href={href} download={download ? '' : undefined}>
      {Icon && <Icon />}
      {children}
    </a>
  );
}
