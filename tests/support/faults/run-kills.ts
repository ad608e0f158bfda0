import { randomUUID } from "node:crypto";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InvalidArgumentError, program } from "commander";
import { queryPostgres } from "../postgres";
import { audit } from "./audit";
import { runKills } from "./kills";
import { tally } from "./ledger";

function count(given: string) {
  if (/^[1-9]\d*$/.test(given)) return Number(given);
  throw new InvalidArgumentError("Give a whole number above zero.");
}

const { kills, seed, postgres } = program
  .name("npm run test:kills --")
  .option("--kills <count>", "how many", count, 100)
  .option("--seed <text>", "repeats a run's victims and moments", randomUUID().slice(0, 8))
  .option("--postgres <url>", "a server on which to make a database, and drop it")
  .parse()
  .opts<{ kills: number; seed: string; postgres?: string }>();

const home = realpathSync(mkdtempSync(join(tmpdir(), "watchbill-kills-")));
const name = `watchbill_kills_${process.pid}`;
const url = postgres
  ? Object.assign(new URL(postgres), { pathname: name }).href
  : `file:${join(home, "team.db")}`;
if (postgres) await queryPostgres(postgres, `CREATE DATABASE ${name}`);

console.log(`${kills} kills on ${postgres ? "PostgreSQL" : "SQLite"}, with --seed ${seed}`);
const onKill = (nth: number, victim: string) => console.log(`${String(nth).padStart(5)}  ${victim}`);
const ledger = await runKills({ kills, seed, home, url, onKill });
const faults = await audit(url, ledger);
console.table(tally(ledger));

if (faults.length > 0) {
  console.error(
    `${faults.join("\n")}\nFAILED. Kept for a look: ${home}${postgres ? ` and the database ${name}` : ""}`,
  );
  process.exit(1);
}
rmSync(home, { recursive: true });
if (postgres) await queryPostgres(postgres, `DROP DATABASE ${name} WITH (FORCE)`);
console.log("Nothing acknowledged was lost, and nothing was doubled.");
process.exit(0);
