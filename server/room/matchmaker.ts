import { matchMaker, type IRoomCache } from 'colyseus';
import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import { WRONG_PROTOCOL_STATUS } from '../../shared/replies.ts';
import { JOIN_OPTIONS } from '../../shared/requests.ts';
import { PROTOCOL_VERSION, ROOM_NAME } from '../../shared/wire/state.ts';
import { parseOrRefuse } from '../session/doorkeeper.ts';
import type { Session } from '../session/session.ts';
import type { Worlds } from '../session/worlds.ts';
import type { Seat } from './world-room.ts';

/** Finds a client a seat in a world's room, which is made when the first one asks. */
export class Matchmaker {
  private readonly rooms = new WeakMap<Session, Promise<IRoomCache>>();

  constructor(private readonly worlds: Worlds) {}

  async reserveSeat(worldId: string, joinOptions: unknown): Promise<matchMaker.ISeatReservation> {
    const options = parseOrRefuse(JOIN_OPTIONS, joinOptions ?? {});
    if ((options.protocol ?? PROTOCOL_VERSION) !== PROTOCOL_VERSION) {
      throw new Refusal('The game has been updated. Reload the page to go on.', WRONG_PROTOCOL_STATUS);
    }
    const session = await this.worlds.open(worldId);
    if (matchMaker.stats.local.ccu >= LIMITS.playersPerServer) {
      throw new Refusal(`This server has its limit of ${LIMITS.playersPerServer} players.`, 429);
    }
    const room = await this.roomOf(session);
    if (matchMaker.getLocalRoomById(room.roomId).hasReachedMaxClients()) {
      throw new Refusal(`This world has its limit of ${LIMITS.playersPerWorld} players.`, 429);
    }
    const { access, people } = session;
    const granted = options.token === undefined ? access.roleWithoutToken : access.roleOf(options.token);
    const person = people.admit(options, granted ?? access.roleWithoutToken);
    const seat: Seat = {
      personId: person.id,
      page: options.page,
      tokenWasStale: !granted && person.role === 'watcher',
    };
    return matchMaker.reserveSeatFor(room, seat);
  }

  /** By world, in all processes. Seats that are held for those who are joining count too. */
  async headCounts(): Promise<Map<string, number>> {
    return new Map((await matchMaker.query()).map(({ roomId, clients }) => [roomId, clients]));
  }

  private roomOf(session: Session): Promise<IRoomCache> {
    const room = this.rooms.get(session) ?? matchMaker.handleCreateRoom(ROOM_NAME, { session });
    this.rooms.set(session, room);
    return room;
  }
}
