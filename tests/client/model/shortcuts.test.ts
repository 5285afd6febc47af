import { expect, test } from 'vitest';
import { shortcutFor, SHORTCUTS } from '../../../client/model/shortcuts.ts';

const NO_MODIFIERS = { ctrlKey: false, metaKey: false, shiftKey: false, altKey: false };

test.each([
  ['Ctrl+Z', { key: 'z', code: 'KeyZ', ctrlKey: true }, 'undo'],
  ['Cmd+Shift+Z', { key: 'z', code: 'KeyZ', metaKey: true, shiftKey: true }, 'redo'],
  ['Ctrl+Z on a German keyboard', { key: 'z', code: 'KeyY', ctrlKey: true }, 'undo'],
  ['Ctrl+Z on a Russian keyboard', { key: 'я', code: 'KeyZ', ctrlKey: true }, 'undo'],
  ['a bracket typed with AltGr', { key: '[', code: 'Digit8', ctrlKey: true, altKey: true }, 'smaller'],
  ['a question mark', { key: '?', code: 'Slash', shiftKey: true }, 'help'],
  ['W with Caps Lock on', { key: 'W', code: 'KeyW' }, 'panUp'],
  ['the browser’s Ctrl+R', { key: 'r', code: 'KeyR', ctrlKey: true }, undefined],
  ['the browser’s Ctrl and plus', { key: '+', code: 'Equal', ctrlKey: true }, undefined],
  ['the browser’s Alt+Left', { key: 'ArrowLeft', code: 'ArrowLeft', altKey: true }, undefined],
])('%s', (_, press, shortcut) => {
  expect(shortcutFor({ ...NO_MODIFIERS, ...press })).toBe(shortcut);
});

test('no key does two things', () => {
  const keys = Object.values(SHORTCUTS).flatMap((shortcut) => shortcut.keys);
  expect([...new Set(keys)]).toEqual(keys);
});
