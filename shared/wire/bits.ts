/** Packs fields of up to 24 bits, lowest bit first. One writer serves many messages. */
export class BitWriter {
  private bytes = new Uint8Array(0);
  private length = 0;
  private held = 0;
  private heldBits = 0;

  begin(mostBits: number): void {
    if (this.bytes.length * 8 < mostBits) this.bytes = new Uint8Array(Math.ceil(mostBits / 4));
    this.length = this.held = this.heldBits = 0;
  }

  write(value: number, bits: number): void {
    this.held |= value << this.heldBits;
    for (this.heldBits += bits; this.heldBits >= 8; this.heldBits -= 8) {
      this.bytes[this.length++] = this.held;
      this.held >>>= 8;
    }
  }

  finish(): Uint8Array {
    this.write(0, 7);
    return this.bytes.slice(0, this.length);
  }
}

export class BitReader {
  private offset = 0;
  private held = 0;
  private heldBits = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get bitsLeft(): number {
    return (this.bytes.length - this.offset) * 8 + this.heldBits;
  }

  read(bits: number): number {
    for (; this.heldBits < bits; this.heldBits += 8) {
      if (this.offset === this.bytes.length) throw new RangeError('The message ends too soon.');
      this.held |= this.bytes[this.offset++] << this.heldBits;
    }
    const value = this.held & ((1 << bits) - 1);
    this.held >>>= bits;
    this.heldBits -= bits;
    return value;
  }
}
