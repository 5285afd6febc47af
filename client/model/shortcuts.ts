/** Every key, for the code that binds it, the button that names it and Help. Ctrl is Cmd on a Mac. */
// prettier-ignore
export const SHORTCUTS = {
  panUp:       { keys: ['W', 'Up'], does: 'Move up' },
  panLeft:     { keys: ['A', 'Left'], does: 'Move left' },
  panDown:     { keys: ['S', 'Down'], does: 'Move down' },
  panRight:    { keys: ['D', 'Right'], does: 'Move right' },
  zoomIn:      { keys: ['+', '='], does: 'Zoom in' },
  zoomOut:     { keys: ['-'], does: 'Zoom out' },
  wholeMap:    { keys: ['F', 'Home'], does: 'Show the whole station' },
  use:         { keys: ['Enter'], does: 'Use the tool at the crosshair; hold it and move to draw' },
  remove:      { keys: ['Delete', 'Backspace'], does: 'Remove at the crosshair' },
  palette:     { keys: ['E'], does: 'All tools' },
  pick:        { keys: ['Q'], does: 'Pick the tile under the pointer' },
  form:        { keys: ['B'], does: 'Next shape' },
  smaller:     { keys: ['['], does: 'Smaller brush' },
  larger:      { keys: [']'], does: 'Larger brush' },
  turn:        { keys: ['R'], does: 'Turn the fan' },
  undo:        { keys: ['Ctrl+Z'], does: 'Undo' },
  redo:        { keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], does: 'Redo' },
  pressure:    { keys: ['P', 'F3'], does: 'Pressure overlay' },
  mute:        { keys: ['M'], does: 'Sound' },
  ping:        { keys: ['G'], does: 'Ping the place under the pointer' },
  chat:        { keys: ['C'], does: 'Chat' },
  pause:       { keys: ['Space'], does: 'Pause or resume (host)' },
  step:        { keys: ['.'], does: 'Step one tick (host)' },
  cancel:      { keys: ['Escape'], does: 'Drop a line or rectangle, close a panel, stop following' },
  help:        { keys: ['?', 'F1'], does: 'Help' },
} as const satisfies Record<string, { keys: readonly string[]; does: string }>;

export type ShortcutName = keyof typeof SHORTCUTS;

/** What pointers do, which no key table can bind. */
export const GESTURES = [
  { does: 'Build', mouse: 'Left drag', touch: 'One finger' },
  { does: 'Remove', mouse: 'Right drag', touch: 'The Remove tool' },
  { does: 'Line, rectangle, outline', mouse: 'Shift, Alt, or both, and drag', touch: 'Shape buttons' },
  { does: 'Pick a tile', mouse: 'Middle click', touch: 'Long press, then Pick' },
  { does: 'Move', mouse: 'Middle drag, or scroll on a trackpad', touch: 'Two fingers' },
  { does: 'Zoom', mouse: 'Wheel, or pinch on a trackpad', touch: 'Pinch' },
  { does: 'Inspect a tile', mouse: 'Hover', touch: 'Long press' },
  { does: 'Follow an ant', mouse: 'Click it with Look', touch: 'Tap it with Look' },
  { does: 'Open or shut a door', mouse: 'Click it', touch: 'Tap it' },
] as const;

type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'shiftKey' | 'altKey'>;

/** The key as the table spells it. Digits, and letters of other alphabets, go by their place on the keyboard. */
export function keyName({ key, code }: KeyPress): string {
  if (key === ' ') return 'Space';
  const byPlace = /^(?:Digit|Key)(.)$/.exec(code)?.[1];
  if (byPlace && /^[^ -~]$/.test(key)) return byPlace;
  return key.length === 1 ? key.toUpperCase() : key.replace('Arrow', '');
}

export function shortcutFor(press: KeyPress): ShortcutName | undefined {
  const key = keyName(press);
  // Many layouts type a bracket with Alt or AltGr, but Alt with a letter or an arrow is the browser's.
  if (press.altKey && /\w/.test(key)) return undefined;
  const command = (press.ctrlKey && !press.altKey) || press.metaKey;
  const chord = command ? `Ctrl+${press.shiftKey ? 'Shift+' : ''}${key}` : key;
  const names = Object.keys(SHORTCUTS) as ShortcutName[];
  return names.find((name) => SHORTCUTS[name].keys.some((bound) => bound === chord));
}
