const ODD_LOW = 0x9e3779b1 | 0;
const ODD_HIGH = 0x85ebca77 | 0;

/** A quick 64-bit fingerprint that tells two states apart. It is no defence against forgery. */
export class Hasher {
  private readonly lanes = Int32Array.of(1, 2);

  /** Takes in any tree of plain objects, arrays, typed arrays and scalars, whatever the order of its keys. */
  add(value: unknown): this {
    if (ArrayBuffer.isView(value)) this.addBytes(value);
    else if (typeof value === 'object' && value !== null) {
      for (const [key, child] of Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) {
        if (child !== undefined) this.add(key).add(child);
      }
    } else {
      for (const character of `${String(value)};`) this.addWord(character.codePointAt(0)!);
    }
    return this;
  }

  addWord(word: number): void {
    const { lanes } = this;
    const low = stir(lanes[0] ^ word, ODD_LOW);
    lanes[0] = low;
    lanes[1] = stir(lanes[1] + low, ODD_HIGH);
  }

  /** Pairs of words go to separate lanes, which the processor works on side by side. */
  addWords(words: Int32Array, start: number, end: number): void {
    let low = this.lanes[0];
    let high = this.lanes[1];
    let i = start;
    for (; i + 1 < end; i += 2) {
      low = stir(low ^ words[i], ODD_LOW);
      high = stir(high ^ words[i + 1], ODD_HIGH);
    }
    this.lanes[0] = low;
    this.lanes[1] = high;
    if (i < end) this.addWord(words[i]);
    this.addWord(end - start);
  }

  digest(): string {
    for (let round = 0; round < 3; round++) this.addWord(this.lanes[1]);
    return Array.from(this.lanes, (lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
  }

  private addBytes({ buffer, byteOffset, byteLength }: ArrayBufferView): void {
    const words = new Int32Array(buffer, byteOffset, byteLength >> 2);
    this.addWords(words, 0, words.length);
    for (const byte of new Uint8Array(buffer, byteOffset + words.byteLength, byteLength & 3))
      this.addWord(byte);
  }
}

function stir(word: number, odd: number): number {
  const product = Math.imul(word, odd);
  return product ^ (product >>> 15);
}
