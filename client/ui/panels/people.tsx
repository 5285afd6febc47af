import { Ellipsis, Footprints, LocateFixed, MicOff } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { LIMITS } from '../../../shared/limits.ts';
import { PLAYER_COLOURS } from '../../../shared/people.ts';
import type { Member } from '../../model/roster.ts';
import { useGame } from '../hooks.ts';
import { IconButton, keepFocus } from '../kit/buttons.tsx';
import { TextField } from '../kit/fields.tsx';
import { Drawer, Section } from '../kit/frames.tsx';
import { Name } from '../kit/pictures.tsx';
import { cssColour } from '../wording.ts';
import { Management, Revert } from './management.tsx';

export function PeoplePanel(): VNode {
  const { roster, world } = useGame();
  const me = roster.present.value.find(({ person }) => person === world.me?.person);
  const departed = world.role.value === 'host' ? roster.departed.value : [];
  return (
    <Drawer title="People">
      {me && <Profile me={me} />}
      <Section title={`Here now: ${roster.present.value.length}`}>
        <ul class="people">
          {roster.present.value.map((member) => (
            <PersonRow key={member.person} member={member} isMe={member === me} />
          ))}
        </ul>
      </Section>
      {departed.length > 0 && (
        <Section title="Gone">
          <ul class="people">
            {departed.map((member) => (
              <li key={member.person} class="row">
                <Name of={member} />
                <Revert member={member} />
              </li>
            ))}
          </ul>
        </Section>
      )}
    </Drawer>
  );
}

function Profile({ me: { name, colour } }: { me: Member }): VNode {
  const { connection } = useGame();
  // A name and a colour can both change before the server has answered the first.
  const wanted = useMemo(() => ({ name, colour }), [name, colour]);
  const change = (part: Partial<typeof wanted>): void =>
    connection.ask('profile', Object.assign(wanted, part));
  return (
    <div class="section">
      <TextField
        label="Your name"
        value={name}
        maxLength={LIMITS.nameLength}
        onChange={(typed) => change({ name: typed })}
      />
      <div class="swatches" role="group" aria-label="Your colour">
        {PLAYER_COLOURS.map((swatch, index) => (
          <button
            key={swatch}
            type="button"
            aria-label={`Colour ${index + 1}`}
            aria-pressed={swatch === colour}
            style={{ color: cssColour(swatch) }}
            onClick={() => change({ colour: swatch })}
            onMouseDown={keepFocus}
          />
        ))}
      </div>
    </div>
  );
}

function PersonRow({ member, isMe }: { member: Member; isMe: boolean }): VNode {
  const { attention, world } = useGame();
  const [managing, setManaging] = useState(false);
  const quarry = attention.quarry.value;
  const followed = quarry !== undefined && 'player' in quarry && quarry.player === member.sessionId;
  const isHost = world.role.value === 'host';
  return (
    <li>
      <div class="row">
        <Name of={member} />
        {member.muted && <MicOff role="img" aria-label="Muted" />}
        <small>{isMe ? `you, ${member.role}` : member.role}</small>
        {!isMe && (
          <>
            <IconButton
              icon={LocateFixed}
              label="Go to"
              onClick={() => attention.goTo(world.state.players.get(member.sessionId) ?? world.camera)}
            />
            <IconButton
              icon={Footprints}
              label="Follow"
              pressed={followed}
              onClick={() => (attention.quarry.value = followed ? undefined : { player: member.sessionId })}
            />
            {isHost && (
              <IconButton
                icon={Ellipsis}
                label="Manage"
                pressed={managing}
                onClick={() => setManaging(!managing)}
              />
            )}
          </>
        )}
      </div>
      {managing && isHost && <Management member={member} />}
    </li>
  );
}
