import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GESTURES, SHORTCUTS } from '../../client/model/shortcuts.ts';
import { digitOf, nameOf, TOOLS, type Tool } from '../../client/model/tools.ts';

const MANUAL = readFileSync(new URL('../../docs/playing.md', import.meta.url), 'utf8');

/** The cells of the table under a heading, without its head. */
function tableUnder(heading: string) {
  const section = MANUAL.split(/^## /m).find((text) => text.startsWith(`${heading}\n`))!;
  const rows = section.match(/^\|.*/gm)!.slice(2);
  return rows.map((row) =>
    row
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.replaceAll('`', '').trim()),
  );
}

test('the manual lists the keys and gestures that the game binds', () => {
  expect(tableUnder('Keys')).toEqual(
    Object.values(SHORTCUTS).map(({ keys, does }) => [keys.join(' '), does]),
  );
  expect(tableUnder('Mouse and touch')).toEqual(
    GESTURES.map(({ does, mouse, touch }) => [does, mouse, touch]),
  );
});

test('the manual lists the tiles and tools of the palette', () => {
  const row = (tool: Tool) => [nameOf(tool), digitOf(tool) ?? '', tool.help];
  expect(tableUnder('Tiles')).toEqual(TOOLS.filter(({ tile }) => tile).map(row));
  expect(tableUnder('Other tools')).toEqual(TOOLS.filter(({ tile }) => !tile).map(row));
});
