import { AntLook } from '../../shared/colony.ts';
import { ANT_ID_COUNT } from '../../shared/wire/ant-list.ts';
import type { AntMotion } from '../model/ant-motion.ts';
import type { Camera } from '../model/camera.ts';
import { Source } from './source.ts';

/** Ants walk on two tripods in turn. */
const STEPS_PER_STRIDE = 2;
const FOOT_ASIDE_TILES = 0.2;
/** A crowd raises no more dust than thirty ants would. */
const MOST_STEPS_PER_SECOND = 240;
const OFF_ITS_FEET = AntLook.inNest | AntLook.blown;

/** Watches the walk cycles of the ants on screen, for the moments when a foot comes down. */
export class Footfalls {
  private readonly source = new Source();
  /** By ant id: the low bits of its count of steps. */
  private readonly lastSteps = new Uint8Array(ANT_ID_COUNT);
  private first = 0;

  constructor(
    private readonly ants: AntMotion,
    private readonly camera: Camera,
    private readonly onStep: (source: Source) => void,
  ) {}

  watch({ seconds }: { seconds: number }): void {
    const { ants, camera, lastSteps } = this;
    const halfWidth = camera.x - camera.left;
    const halfHeight = camera.y - camera.top;
    let allowed = Math.ceil(MOST_STEPS_PER_SECOND * seconds);
    const { first } = this;
    for (let i = 0; i < ants.count; i++) {
      const index = (first + i) % ants.count;
      const id = ants.idAt(index) | 0;
      const step = (ants.strideAt(index) * STEPS_PER_STRIDE) & 0xff;
      const hasStepped = step !== lastSteps[id];
      lastSteps[id] = step;
      if (!hasStepped || allowed === 0 || ants.lookAt(index) & OFF_ITS_FEET) continue;
      if (Math.abs(ants.xAt(index) - camera.x) > halfWidth) continue;
      if (Math.abs(ants.yAt(index) - camera.y) > halfHeight) continue;
      // The next frame starts after this ant, so that all of a crowd get their turn.
      this.first = index + 1;
      allowed--;
      this.putDown(index, step % 2 === 0 ? -1 : 1);
    }
  }

  private putDown(index: number, side: number): void {
    const { ants } = this;
    const source = this.source.reset();
    source.aimX = -Math.cos(ants.headingAt(index));
    source.aimY = -Math.sin(ants.headingAt(index));
    source.x = ants.xAt(index) + source.aimY * side * FOOT_ASIDE_TILES;
    source.y = ants.yAt(index) - source.aimX * side * FOOT_ASIDE_TILES;
    this.onStep(source);
  }
}
