import { isEnrolled } from "@/lib/client/credentials";
import { readEnrolment } from "@/lib/client/enrolment";
import { request } from "@/lib/client/request";
import type { Env } from "@/lib/core/context";
import { oneLine, plural } from "@/lib/core/text";
import { VERSION } from "@/lib/core/version";
import type { MachineList, MachineView } from "@/lib/machines/views";
import { describeOffset } from "@/lib/machines/wording";
import { type Finding, failed, ok } from "./finding";

const ANSWER_MS = 5000;

function warning(check: string, detail: string, fix: string): Finding {
  return { check, state: "warning", detail, fix };
}

function checkRunning({ state, errors, watching }: MachineView): Finding {
  if (state !== "reporting")
    return failed(
      "collector",
      "The server does not hear it, so no wake reaches this machine.",
      "Run `watchbill collect`.",
    );
  if (errors?.length) return warning("collector", oneLine(errors.join(" ")), "Mend what it names.");
  return ok("collector", `It reports, and watches ${plural(watching, "folder")}.`);
}

/** Nothing unless this machine is enrolled and the server answers, which has a check of its own. */
export async function checkCollector(env: Env): Promise<Finding[]> {
  const enrolment = isEnrolled(env) ? readEnrolment(env) : null;
  if (!enrolment) return [];
  const list = await request<MachineList>(enrolment, "GET", "/machines", undefined, ANSWER_MS).catch(
    () => null,
  );
  const machine = list?.machines[0];
  if (!list || !machine) return [];
  const { clockOffsetMs } = machine;
  return [
    checkRunning(machine),
    list.version !== VERSION &&
      warning(
        "version",
        `The server runs ${list.version} and this machine ${VERSION}.`,
        "Update the older one.",
      ),
    clockOffsetMs !== 0 &&
      warning(
        "clock",
        `It is ${describeOffset(clockOffsetMs)}, which the server corrects for.`,
        "Set it, or turn on NTP.",
      ),
  ].filter((finding) => finding !== false);
}
