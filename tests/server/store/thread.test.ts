import { expect, onTestFinished, test } from 'vitest';
import type { CodecApi } from '../../../server/store/codec-worker.ts';
import { copyGently, Thread } from '../../../server/store/thread.ts';

test('a gentle copy of large arrays lets other work in, and can be sent without emptying the original', async () => {
  const codec = new Thread<CodecApi>('codec-worker');
  onTestFinished(() => codec.stop());
  const marks = Float64Array.from({ length: 400_001 }, (_, at) => at / 3);
  let otherWorkRan = false;
  setImmediate(() => (otherWorkRan = true));
  const copy = await copyGently({ trails: [{ marks }] });
  expect(otherWorkRan).toBe(true);
  const { value } = await codec.call('unpack', await codec.call('pack', copy));
  const received = (value as typeof copy).trails[0].marks;
  expect([copy.trails[0].marks.length, received.length]).toEqual([0, 400_001]);
  expect(received.every((mark, at) => mark === marks[at])).toBe(true);
});
