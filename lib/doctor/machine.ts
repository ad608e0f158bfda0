import { isExcluded } from "@/lib/client/excluded";
import { localSettingsPath, readLocalSettings } from "@/lib/client/local-settings";
import { Workspace } from "@/lib/connect/edit/workspace";
import { requireUsableSettings } from "@/lib/connect/exclude";
import type { Env } from "@/lib/core/context";
import { messageOf } from "@/lib/core/errors";
import { plural } from "@/lib/core/text";
import { lastHookFault, spooledCount } from "@/lib/hooks/client/spool";
import { type Finding, failed, ok } from "./finding";

export function checkSettings(env: Env, cwd: string): Finding {
  const check = "settings";
  const path = localSettingsPath(env);
  const reading = readLocalSettings(env);
  try {
    const faults = requireUsableSettings(env, new Workspace());
    if (faults.length > 0)
      return failed(check, faults.join(" "), "Mend the file. Until then the defaults apply.");
  } catch (error) {
    return failed(
      check,
      messageOf(error),
      "Mend or delete it. Until then Watchbill reads and reports nothing.",
    );
  }
  if (env.WATCHBILL_DISABLE === "1") {
    const detail = "WATCHBILL_DISABLE is set, so the hooks of agents started from this shell do nothing.";
    return { check, state: "warning", detail, fix: "Unset it." };
  }
  if (isExcluded(env, reading, cwd)) {
    return { check, state: "warning", detail: `${cwd} is excluded.`, fix: `To include it, edit ${path}.` };
  }
  const { budget, exclude } = reading.settings;
  return ok(
    check,
    `A budget of ${plural(budget, "byte")}, and ${plural(exclude.length, "excluded folder")}.`,
  );
}

export function checkSpool(env: Env): Finding {
  const count = spooledCount(env);
  if (count === 0) return ok("spool", "Nothing waits to be sent.");
  const fix = "The next hook that reaches the server sends what waits.";
  return { check: "spool", state: "warning", detail: `${plural(count, "report")} not sent yet.`, fix };
}

/** Only a warning: its cause may be mended already, and is a failure of its own if not. */
export function checkLastFault(env: Env): Finding {
  const check = "last hook";
  const fault = lastHookFault(env);
  if (!fault) return ok(check, "No fault is recorded.");
  const fix = "Mend what it names. The next hook that goes through clears this.";
  return { check, state: "warning", detail: `At ${fault.at}: ${fault.message}`, fix };
}
