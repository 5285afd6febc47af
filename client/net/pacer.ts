import { TokenBucket } from 'limiter';
import { LIMITS } from '../../shared/limits.ts';

/**
 * Holds costly requests back, in order, to the rate that the server allows: it would refuse the later pieces of a
 * vast rectangle. The server's burst is two seconds' worth and this one's is one, which leaves room for an uneven line.
 */
export class Pacer {
  private readonly tiles = new TokenBucket({
    tokensPerInterval: LIMITS.editedTilesPerSecond,
    interval: 'second',
    bucketSize: Math.max(LIMITS.editedTilesPerSecond, LIMITS.strokeAreaTiles),
  });

  constructor() {
    this.tiles.content = this.tiles.bucketSize;
  }

  /** Resolves when a request of this cost may be sent. */
  async turnFor(tiles: number): Promise<void> {
    await this.tiles.removeTokens(Math.min(tiles, this.tiles.bucketSize));
  }
}
