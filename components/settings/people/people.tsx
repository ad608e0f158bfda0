"use client";

import { UserPlus } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import { ROLE_MEANING } from "@/components/access/roles";
import { wroteLately } from "@/components/data/own-writes";
import { usePagedApi } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { capitalise } from "@/components/ui/format";
import { Loaded, LoadMore } from "@/components/ui/states";
import { Steady } from "@/components/ui/steady";
import type { PersonView } from "@/lib/auth/views";
import { InviteDialog } from "./invite-dialog";
import { PersonRow } from "./person-row";

export function People({ withGithub }: { withGithub: boolean }): ReactNode {
  const list = usePagedApi<PersonView>("/people", "people", { topics: ["settings"] });
  const [inviting, setInviting] = useState(false);
  const invite = (
    <Button variant="primary" icon={UserPlus} onClick={() => setInviting(true)}>
      Invite a person
    </Button>
  );
  return (
    <>
      <Card flush title="People" description="Only the people listed here can sign in." actions={invite}>
        <Loaded query={list}>
          {(people) => (
            <Steady items={people} expected={wroteLately}>
              {(rows) => (
                <ul className="divide-y">
                  {rows.map((person) => (
                    <PersonRow key={person.id} person={person} />
                  ))}
                </ul>
              )}
            </Steady>
          )}
        </Loaded>
        <LoadMore list={list} />
      </Card>
      <Card title="Roles">
        <dl className="grid grid-cols-[4.5rem_minmax(0,1fr)] gap-x-4 gap-y-2">
          {Object.entries(ROLE_MEANING).map(([role, meaning]) => (
            <Fragment key={role}>
              <dt className="font-medium">{capitalise(role)}</dt>
              <dd className="text-muted">{meaning}</dd>
            </Fragment>
          ))}
        </dl>
      </Card>
      {inviting && <InviteDialog withGithub={withGithub} onClose={() => setInviting(false)} />}
    </>
  );
}
