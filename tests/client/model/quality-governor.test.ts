import { expect, test } from 'vitest';
import { Preferences } from '../../../client/model/preferences.ts';
import { QualityGovernor } from '../../../client/model/quality-governor.ts';

function governed() {
  const preferences = new Preferences();
  const governor = new QualityGovernor(preferences);
  const after = (seconds: number, frameMs: () => number) => {
    for (let ms = 0; ms < seconds * 1000; ms += frameMs()) governor.noteFrame(frameMs());
    return preferences.activeQuality.value;
  };
  return { preferences, after };
}

test('long frames lower the quality a step at a time', () => {
  const { after } = governed();
  expect([1, 1.5, 2, 10].map((seconds) => after(seconds, () => 60))).toEqual([
    'high',
    'medium',
    'low',
    'low',
  ]);
});

test('neither a spell in a hidden tab nor a steady 30 frames a second lowers it', () => {
  const { after } = governed();
  after(1, () => 600_000);
  expect(after(10, () => 33.4)).toBe('high');
});

test('quick frames raise it again, but never above the choice of the player', () => {
  const { preferences, after } = governed();
  preferences.quality.value = 'medium';
  expect(after(5, () => 60)).toBe('low');
  expect(after(120, () => 16)).toBe('medium');
});

test('a choice takes effect at once', () => {
  const { preferences, after } = governed();
  after(5, () => 60);
  preferences.quality.value = 'medium';
  expect(preferences.activeQuality.value).toBe('medium');
});

test('a machine on the edge tries the higher quality ever more rarely', () => {
  const { preferences, after } = governed();
  let changes = 0;
  preferences.activeQuality.subscribe(() => changes++);
  after(600, () => (preferences.activeQuality.value === 'high' ? 50 : 16));
  expect(changes).toBeLessThan(14);
});
