import type { Rect } from '../../shared/geometry.ts';
import { encodeAntDelta, encodeAntKey } from '../../shared/wire/ant-codec.ts';
import { AntList } from '../../shared/wire/ant-list.ts';
import type { Stream } from '../../shared/wire/state.ts';
import type { Census } from './census.ts';
import { Source } from './source.ts';

export class AntSource extends Source {
  private list: AntList;

  constructor(
    stream: Stream,
    private readonly census: Census,
    private readonly chunk: number,
    corner: Rect,
  ) {
    super(stream);
    this.list = new AntList(corner.x, corner.y);
  }

  /** Publishes the latest census, and returns the bytes that took. */
  refresh(): number {
    if (!this.watched || (this.list.count === 0 && this.census.countIn(this.chunk) === 0)) return 0;
    const delta = this.catchUp();
    this.publish(delta);
    return delta.length;
  }

  protected open(): void {
    this.catchUp();
  }

  protected close(): void {
    this.list = new AntList(this.list.left, this.list.top);
  }

  protected encodeKey(): Uint8Array {
    return encodeAntKey(this.list);
  }

  protected checksum(): number {
    return this.list.checksum();
  }

  private catchUp(): Uint8Array {
    return encodeAntDelta(this.list, this.census, this.chunk, this.census.idsIn(this.chunk));
  }
}
