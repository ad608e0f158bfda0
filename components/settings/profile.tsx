import type { ReactNode } from "react";
import { ROLE_MEANING } from "@/components/access/roles";
import { Card } from "@/components/ui/card";
import { capitalise } from "@/components/ui/format";
import type { PersonView } from "@/lib/auth/views";
import { waysIn } from "./people/ways-in";

export function Profile({ person }: { person: PersonView }): ReactNode {
  return (
    <Card title="Account" description="Roles are given by admins.">
      <dl className="grid grid-cols-[6.5rem_minmax(0,1fr)] gap-x-4 gap-y-3 wrap-anywhere [&_dt]:text-muted">
        <dt>Name</dt>
        <dd className="font-medium">{person.name}</dd>
        <dt>Role</dt>
        <dd>
          <p className="font-medium">{capitalise(person.role)}</p>
          <p className="text-muted">{ROLE_MEANING[person.role]}</p>
        </dd>
        <dt>Signs in with</dt>
        <dd>{waysIn(person)}</dd>
      </dl>
    </Card>
  );
}
