import { Decoder, Encoder } from '@colyseus/schema';
import { LiveWorld } from '../../client/model/live-world.ts';
import type { World } from '../../server/sim/world.ts';
import { WorldSync } from '../../server/sync/world-sync.ts';
import type { Rect } from '../../shared/geometry.ts';
import { ChangedStreams } from '../../shared/wire/changed-streams.ts';
import { decodeEvents } from '../../shared/wire/event-codec.ts';
import { WorldState } from '../../shared/wire/state.ts';

Encoder.BUFFER_SIZE = 1024 * 1024;

/** A world joined to one client's model through the real sync and Schema encoding, with no socket or clock. */
export class WiredWorld {
  readonly live: LiveWorld;
  readonly serverState = new WorldState();
  readonly viewer;
  bytesReceived = 0;
  private readonly sync;
  private readonly encoder = new Encoder(this.serverState);
  private readonly decoder = new Decoder(new WorldState());
  private readonly changed = new ChangedStreams(this.decoder);

  /** Assign another `world` to stand for a rewind. */
  constructor(
    public world: World,
    view: Rect = { x: 0, y: 0, width: world.width, height: world.height },
  ) {
    this.sync = new WorldSync(this.serverState, world);
    this.decoder.decode(this.encoder.encodeAll());
    this.encoder.discardChanges();
    this.live = new LiveWorld(this.decoder.state);
    this.viewer = this.sync.addViewer();
    this.viewer.look(view);
    this.publish();
  }

  /** Steps the world, with a patch after each tick. */
  step(ticks = 1) {
    for (let tick = 0; tick < ticks; tick++) {
      this.world.step();
      this.publish();
    }
  }

  /** Sends one patch. `tamper` may damage the server's state on its way out. */
  publish(tamper?: (state: WorldState) => void) {
    this.sync.update(this.world, this.world.events.drain());
    tamper?.(this.serverState);
    const cursor = { offset: 0 };
    this.encoder.encode(cursor);
    const patch = this.encoder.encodeView(this.viewer.view, cursor.offset, cursor);
    this.encoder.discardChanges();
    this.decoder.decode(patch);
    if (!this.live.receivePatch(this.decoder.state, this.changed.take())) this.viewer.rekey();
    const events = this.sync.eventsFor(this.viewer);
    if (events) this.live.receiveEvents(decodeEvents(events));
    this.bytesReceived += patch.length + (events?.length ?? 0);
  }
}
