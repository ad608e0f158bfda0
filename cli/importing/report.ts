import { once } from "node:events";
import type { Finding, ImportedFile } from "@/lib/collector/import";
import { plural } from "@/lib/core/text";
import { describeTally, emptyTally, type Tally } from "@/lib/neo/views";
import { table } from "../table";

/** Is told of each finding as it comes, and keeps none that there may be many of. */
export interface Report {
  add(finding: Finding): void | Promise<void>;
  end(interrupted: boolean): void | Promise<void>;
}

async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** `skipped` comes first, since that is known first. */
export function jsonReport(): Report {
  const backups: Finding["entry"][] = [];
  const order = ["skipped", "imported"];
  let opened = 0;
  let separator = "";
  async function openUpTo(list: string): Promise<void> {
    for (; opened <= order.indexOf(list); opened++) {
      await print(`${opened === 0 ? "{" : "\n  ],"}\n  "${order[opened]}": [`);
      separator = "";
    }
  }
  return {
    async add({ list, entry }) {
      if (list === "backups") return void backups.push(entry);
      await openUpTo(list);
      await print(`${separator}\n    ${JSON.stringify(entry)}`);
      separator = ",";
    },
    async end(interrupted) {
      await openUpTo("imported");
      await print(`\n  ],\n${JSON.stringify({ backups, interrupted }, null, 2).slice(2)}\n`);
    },
  };
}

export function textReport(): Report {
  const seats = new Map<string, { harness: string; sessions: number; added: number }>();
  const counts = { imported: 0, backups: 0, skipped: 0, known: 0 };
  const fromNeo = emptyTally();

  function count({ seat, harness, role, added }: ImportedFile, again: boolean): void {
    const row = seats.get(seat) ?? { harness, sessions: 0, added: 0 };
    seats.set(seat, {
      harness,
      sessions: row.sessions + Number(role === "main" && !again),
      added: row.added + added,
    });
    counts.known += Number(added === 0);
  }

  return {
    add(finding) {
      counts[finding.list]++;
      if (finding.list === "imported") count(finding.entry, finding.again);
      if (finding.list !== "backups") return;
      for (const key of Object.keys(fromNeo) as (keyof Tally)[]) fromNeo[key] += finding.entry.added[key];
    },
    end() {
      const { imported, backups, skipped, known } = counts;
      if (imported + backups === 0) return;
      const rows = [...seats]
        .map(([seat, row]) => [seat, row.harness, String(row.sessions), row.added.toLocaleString("en-US")])
        .sort();
      if (imported > 0) console.log(`${table([["SEAT", "HARNESS", "SESSIONS", "NEW RECORDS"], ...rows])}\n`);
      const totals = [
        imported > 0 && plural(imported, "transcript"),
        known > 0 && `${known.toLocaleString("en-US")} already archived`,
        backups > 0 && `${plural(backups, "Neo backup file")} (${describeTally(fromNeo)})`,
        skipped > 0 && `skipped ${plural(skipped, "file")}`,
      ];
      console.log(`Read ${totals.filter(Boolean).join(", ")}.`);
    },
  };
}
