import { contains, type Rect, type Size } from '../geometry.ts';
import { Tile } from '../tiles.ts';
import { applyAntDelta, applyAntKey } from './ant-codec.ts';
import { AntList } from './ant-list.ts';
import { applyFieldDelta, applyFieldKey, fieldChecksum, type Inflate } from './field-codec.ts';
import { Field } from './field.ts';
import { parseStreamName } from './layers.ts';
import { levelToPressure, levelToWind } from './levels.ts';
import type { Stream, WorldState } from './state.ts';

/** Rebuilds one stream's content. Both ways of applying return the checksum of the result. */
interface Decoder {
  applyKey(key: Uint8Array): number;
  applyDelta(delta: Uint8Array): number;
  close(): void;
}

interface Followed {
  decoder: Decoder;
  key?: Uint8Array;
  sequence: number;
  /** Its content is wrong, so it waits for a new key. */
  broken: boolean;
}

/** The part of a world that a client can see, rebuilt from the state's streams. Browsers and bots share it. */
export class Mirror implements Size {
  readonly width: number;
  readonly height: number;
  readonly terrain: Field<'terrain'>;
  readonly gas: Field<'gas'>;
  readonly ground: Field<'ground'>;
  readonly overview: Field<'overview'>;
  /** By chunk, for the chunks in view. Empty while `coarse`. */
  readonly ants = new Map<number, AntList>();
  /** Comparisons with the server's checksums, and those that differed. */
  checks = 0;
  mismatches = 0;
  private overviewStreams = 0;
  private readonly bounds: Rect;
  private readonly followed = new Map<string, Followed>();

  constructor(
    map: Size,
    private readonly inflate?: Inflate,
  ) {
    ({ width: this.width, height: this.height } = map);
    this.bounds = { x: 0, y: 0, width: this.width, height: this.height };
    this.terrain = new Field('terrain', map);
    this.gas = new Field('gas', map);
    this.ground = new Field('ground', map);
    this.overview = new Field('overview', map);
  }

  /** True while the overview stands in for ants, gas and ground. */
  get coarse(): boolean {
    return this.overviewStreams > 0;
  }

  /**
   * Call it after every patch, with the names of the streams that it touched if they are known.
   * Returns false if a stream has newly gone wrong, and needs its key again.
   */
  update({ streams }: Pick<WorldState, 'streams'>, touched?: Iterable<string>): boolean {
    const mismatchesBefore = this.mismatches;
    for (const name of touched ?? new Set([...this.followed.keys(), ...(streams?.keys() ?? [])])) {
      const stream = streams?.get(name);
      if (stream) this.follow(stream, name);
      else this.forget(name);
    }
    return this.mismatches === mismatchesBefore;
  }

  /** These take places in tiles, whole or not. Beyond the map's edge is space. */
  tileAt(x: number, y: number): number {
    return contains(this.bounds, x, y)
      ? this.terrain.planes.tiles[(y | 0) * this.width + (x | 0)]
      : Tile.space;
  }

  /** In atm. */
  pressureAt(x: number, y: number): number {
    const { air } = this;
    return contains(this.bounds, x, y) ? levelToPressure(air.planes.pressure[air.cellAt(x, y)]) : 0;
  }

  /** In atm a substep. Ants are pushed from 0.05, and a breach reaches about 0.5. */
  windXAt(x: number, y: number): number {
    const { air } = this;
    return contains(this.bounds, x, y) ? levelToWind(air.planes.windX[air.cellAt(x, y)]) : 0;
  }

  windYAt(x: number, y: number): number {
    const { air } = this;
    return contains(this.bounds, x, y) ? levelToWind(air.planes.windY[air.cellAt(x, y)]) : 0;
  }

  /** Whichever layer now carries pressure and wind. */
  get air(): Field<'gas'> | Field<'overview'> {
    return this.coarse ? this.overview : this.gas;
  }

  private follow(stream: Stream, name: string): void {
    let followed = this.followed.get(name);
    if (!followed) {
      followed = { decoder: this.decoderFor(name), sequence: 0, broken: false };
      this.followed.set(name, followed);
    }
    const isKey = stream.key !== followed.key;
    if (!isKey && (followed.broken || stream.sequence === followed.sequence)) return;
    followed.broken = !this.decodes(stream, followed, isKey);
    followed.key = stream.key;
    followed.sequence = stream.sequence;
    this.checks++;
    if (followed.broken) this.mismatches++;
  }

  private forget(name: string): void {
    this.followed.get(name)?.decoder.close();
    this.followed.delete(name);
  }

  private decodes(stream: Stream, { decoder, sequence }: Followed, isKey: boolean): boolean {
    if (!isKey && stream.sequence !== ((sequence + 1) & 0xff)) return false;
    try {
      return (isKey ? decoder.applyKey(stream.key) : decoder.applyDelta(stream.delta)) === stream.checksum;
    } catch {
      return false;
    }
  }

  private decoderFor(name: string): Decoder {
    const { layer, chunk } = parseStreamName(name);
    return layer === 'ants' ? this.antDecoder(chunk) : this.fieldDecoder(this[layer], chunk);
  }

  private antDecoder(chunk: number): Decoder {
    const { x, y } = this.terrain.chunks.rectOf(chunk);
    const list = new AntList(x, y);
    this.ants.set(chunk, list);
    const checked = (apply: typeof applyAntKey) => (message: Uint8Array) => {
      apply(list, message);
      return list.checksum();
    };
    return {
      applyKey: checked(applyAntKey),
      applyDelta: checked(applyAntDelta),
      close: () => this.ants.delete(chunk),
    };
  }

  private fieldDecoder(field: Pick<Field, 'bytesIn' | 'store' | 'live'>, chunk: number): Decoder {
    const content = new Uint8Array(field.bytesIn(chunk));
    const overviews = Number(field === this.overview);
    this.overviewStreams += overviews;
    const checked = (apply: typeof applyFieldKey) => (message: Uint8Array) => {
      apply(content, message, this.inflate);
      field.store(chunk, content);
      return fieldChecksum(content);
    };
    return {
      applyKey: checked(applyFieldKey),
      applyDelta: checked(applyFieldDelta),
      close: () => {
        field.live[chunk] = 0;
        this.overviewStreams -= overviews;
      },
    };
  }
}
