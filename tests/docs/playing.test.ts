import { expect, test } from 'vitest';
import { GESTURES, SHORTCUTS } from '../../client/model/shortcuts.ts';
import { digitOf, nameOf, TOOLS, type Tool } from '../../client/model/tools.ts';
import { manualPage, tableUnder } from '../support/manual.ts';

const MANUAL = manualPage('playing');

test('the manual lists the keys and gestures that the game binds', () => {
  expect(tableUnder(MANUAL, 'Keys')).toEqual(
    Object.values(SHORTCUTS).map(({ keys, does }) => [keys.join(' '), does]),
  );
  expect(tableUnder(MANUAL, 'Mouse and touch')).toEqual(
    GESTURES.map(({ does, mouse, touch }) => [does, mouse, touch]),
  );
});

test('the manual lists the tiles and tools of the palette', () => {
  const row = (tool: Tool) => [nameOf(tool), digitOf(tool) ?? '', tool.help];
  expect(tableUnder(MANUAL, 'Tiles')).toEqual(TOOLS.filter(({ tile }) => tile).map(row));
  expect(tableUnder(MANUAL, 'Other tools')).toEqual(TOOLS.filter(({ tile }) => !tile).map(row));
});
