import type { Signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { capitalised } from '../wording.ts';
import { keepFocus } from './buttons.tsx';

interface Field<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

/** The props that tie a field to a signal. */
export function bound<T>(setting: Signal<T>): Omit<Field<T>, 'label'> {
  return { value: setting.value, onChange: (value) => (setting.value = value) };
}

export function Switch({ label, value, onChange, note }: Field<boolean> & { note?: string }): VNode {
  return (
    <button
      type="button"
      class="switch"
      role="switch"
      aria-checked={value}
      onClick={() => onChange(!value)}
      onMouseDown={keepFocus}
    >
      <span>
        {label}
        {note && <small>{note}</small>}
      </span>
    </button>
  );
}

interface ChoiceProps<T> extends Field<T> {
  options: readonly T[];
  wording?: (option: T) => string;
  allows?: (option: T) => boolean;
}

export function Choice<T extends string | number>({
  label,
  value,
  onChange,
  options,
  wording,
  allows,
}: ChoiceProps<T>): VNode {
  return (
    <div class="choice" role="group" aria-label={label}>
      {options.map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          disabled={allows?.(option) === false}
          onClick={() => onChange(option)}
          onMouseDown={keepFocus}
        >
          {wording?.(option) ?? capitalised(String(option))}
        </button>
      ))}
    </div>
  );
}

/** What the player is typing or dragging. It gives way when the value changes from elsewhere. */
function useDraft<T>(value: T): [T, (draft: T) => void] {
  const [draft, setDraft] = useState(value);
  useLayoutEffect(() => setDraft(value), [value]);
  return [draft, setDraft];
}

/** A slider that was dragged gives the keys back to the world. */
export function releaseFocus(event: PointerEvent): void {
  (event.currentTarget as HTMLElement).blur();
}

/** Reports its value when it is let go. */
export function Slider({
  label,
  value,
  onChange,
  unit,
  min,
  max,
  step,
}: Field<number> & { unit: string; min: number; max: number; step: number }): VNode {
  const [draft, setDraft] = useDraft(value);
  return (
    <label class="slider">
      <span>{label}</span>
      <span aria-hidden="true">{`${draft} ${unit}`}</span>
      <input
        type="range"
        {...{ min, max, step }}
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.valueAsNumber)}
        onChange={(event) => onChange(event.currentTarget.valueAsNumber)}
        onPointerUp={releaseFocus}
      />
    </label>
  );
}

/** Reports its text on Enter, or when the focus leaves it. */
export function TextField({
  label,
  value,
  onChange,
  maxLength,
}: Field<string> & { maxLength: number }): VNode {
  const [draft, setDraft] = useDraft(value);
  return (
    <label class="field">
      <span>{label}</span>
      <input
        dir="auto"
        autocomplete="off"
        maxLength={maxLength}
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={({ currentTarget: box }) => (box.value.trim() ? onChange(box.value) : setDraft(value))}
      />
    </label>
  );
}
