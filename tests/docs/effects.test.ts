import { expect, test } from 'vitest';
import { CLASS_NAMES, CLASSES, Priority } from '../../client/particles/budgets.ts';
import { EFFECTS } from '../../client/particles/effects.ts';
import { manualPage, tableUnder } from '../support/manual.ts';

const MANUAL = manualPage('effects');

test('the manual gives the cause of every effect, under its class', () => {
  let className = '';
  const listed = tableUnder(MANUAL, 'Causes').flatMap(([heading, names]) => {
    className = heading.toLowerCase() || className;
    return names.split(', ').map((name) => `${className} ${name}`);
  });
  const built = Object.entries(EFFECTS).map(([name, effect]) => `${effect.class} ${name}`);
  expect(new Set(listed)).toEqual(new Set(built));
});

test('the manual gives the budgets of each class', () => {
  const rows = CLASS_NAMES.map((name) => {
    const { most, mostFromOneSource, range, priority } = CLASSES[name];
    const fromOne = mostFromOneSource < most ? mostFromOneSource : '';
    const figures = [most, fromOne, range].map((figure) => figure.toLocaleString('en'));
    return [name, ...figures, Object.keys(Priority)[priority]];
  });
  expect(tableUnder(MANUAL, 'Budgets').map((row) => row.map((cell) => cell.toLowerCase()))).toEqual(rows);
});
