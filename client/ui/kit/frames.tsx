import { X } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useGame } from '../hooks.ts';
import { IconButton } from './buttons.tsx';

interface Titled {
  title: string;
  children: ComponentChildren;
}

export function Heading({ title, onClose }: { title: string; onClose?: () => void }): VNode {
  return (
    <header class="heading">
      <h2>{title}</h2>
      {onClose && <IconButton icon={X} label="Close" onClick={onClose} />}
    </header>
  );
}

export function Section({ title, children }: Titled): VNode {
  return (
    <section class="section" aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

/** A panel beside the world. It takes the focus, and hands it back when it closes. */
export function Drawer({
  title,
  children,
  kind = 'drawer',
}: Titled & { kind?: 'drawer' | 'palette' }): VNode {
  const { attention } = useGame();
  const frame = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement;
    (frame.current!.querySelector<HTMLElement>('[autofocus]') ?? frame.current!).focus();
    return () => opener.focus();
  }, []);
  return (
    <section ref={frame} class={`glass sheet ${kind}`} aria-label={title} tabIndex={-1}>
      <Heading title={title} onClose={() => (attention.panel.value = undefined)} />
      <div class="sheet-body">{children}</div>
    </section>
  );
}

/** Closing it closes the open panel, unless `onClose` says otherwise. */
export function Modal({ title, children, onClose }: Titled & { onClose?: () => void }): VNode {
  const { attention } = useGame();
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => dialog.current!.close();
  useLayoutEffect(() => dialog.current!.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class="glass sheet modal"
      aria-label={title}
      onClose={onClose ?? (() => (attention.panel.value = undefined))}
      onPointerDown={(event) => event.target === dialog.current && close()}
    >
      <Heading title={title} onClose={close} />
      <div class="sheet-body" tabIndex={0} autofocus>
        {children}
      </div>
    </dialog>
  );
}

export function Trouble({ text }: { text?: string }): VNode | null {
  return text ? (
    <p class="trouble" role="alert">
      {text}
    </p>
  ) : null;
}

export function Facts({ facts }: { facts: Record<string, ComponentChildren> }): VNode {
  const known = Object.entries(facts).filter(([, value]) => value !== undefined);
  return (
    <dl class="facts">
      {known.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Meter({ share, label, colour }: { share: number; label: string; colour?: string }): VNode {
  return (
    <span
      class="meter"
      role="meter"
      aria-label={label}
      aria-valuenow={Math.round(share * 100)}
      style={{ '--share': share, color: colour }}
    />
  );
}
