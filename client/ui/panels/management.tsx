import { Undo2, UserX } from 'lucide-preact';
import type { VNode } from 'preact';
import { ROLES } from '../../../shared/people.ts';
import type { Member } from '../../model/roster.ts';
import { useGame } from '../hooks.ts';
import { CarefulButton } from '../kit/buttons.tsx';
import { Choice, Switch } from '../kit/fields.tsx';

const KEPT_OUT_MINUTES = 15;

/** What a host can do to another player. */
export function Management({ member }: { member: Member }): VNode {
  const { connection } = useGame();
  const { person } = member;
  return (
    <div class="section inset">
      <Choice
        label="Role"
        options={ROLES}
        value={member.role}
        onChange={(role) => connection.ask('setRole', { person, role })}
      />
      <Switch
        label="Muted"
        value={member.muted}
        onChange={(muted) => connection.ask('mute', { person, muted })}
      />
      <div class="row">
        <Revert member={member} />
        <CarefulButton
          icon={UserX}
          question={`Keep them out for ${KEPT_OUT_MINUTES} minutes?`}
          onClick={() => connection.ask('remove', { person, minutes: KEPT_OUT_MINUTES })}
        >
          Remove
        </CarefulButton>
      </div>
    </div>
  );
}

export function Revert({ member: { person } }: { member: Member }): VNode {
  const { connection } = useGame();
  const revert = (): void =>
    connection.ask('revert', { person }, () => connection.inbox.say('Their edits are reverted', 'done'));
  return (
    <CarefulButton icon={Undo2} question="Put back every tile that they changed?" onClick={revert}>
      Revert edits
    </CarefulButton>
  );
}
