import { signal } from '@preact/signals';
import { expect, test } from 'vitest';
import { Toolbox } from '../../../client/model/toolbox.ts';
import { toolNamed, TOOLS } from '../../../client/model/tools.ts';
import { REQUESTS } from '../../../shared/requests.ts';
import { Tile, TILE_NAMES, TILES } from '../../../shared/tiles.ts';
import { box } from '../../support/worlds.ts';

test('the palette has one entry for each tile or family of tiles', () => {
  const kinds = new Set(TILE_NAMES.map((name, id) => TILES[id].family ?? name));
  expect(TOOLS.filter((tool) => tool.tile).map((tool) => tool.id)).toEqual([...kinds]);
});

test('the server accepts the edit of every tool', () => {
  const edits = TOOLS.flatMap((tool) => tool.edit?.(box(1, 1)) ?? []);
  expect(edits.map((edit) => REQUESTS.edit.fields.parse({ edit }).edit)).toEqual(edits);
});

test('a picked fan keeps its direction, and turns clockwise', () => {
  const toolbox = new Toolbox(signal(true));
  toolbox.pickTile(Tile.fanUp);
  expect(toolbox.tool.value.tile).toBe('fanUp');
  toolbox.turnFan();
  expect(toolbox.tool.value.tile).toBe('fanRight');
});

test('while building is locked the tool in hand is Look, and afterwards the chosen one again', () => {
  const mayBuild = signal(true);
  const toolbox = new Toolbox(mayBuild);
  toolbox.choose(toolNamed('glass'));
  mayBuild.value = false;
  expect(toolbox.tool.value.id).toBe('look');
  mayBuild.value = true;
  expect(toolbox.tool.value.id).toBe('glass');
});
