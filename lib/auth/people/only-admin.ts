import type { Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { ADMIN_WHO_CAN_SIGN_IN } from "./rows";

/** For somebody at the server's terminal, who may have forgotten the name along with the password. */
export async function onlyAdminName(runtime: Runtime): Promise<string> {
  const admins = await runtime.store.read.person.findMany({
    where: ADMIN_WHO_CAN_SIGN_IN,
    orderBy: { name: "asc" },
  });
  const [first, second] = admins;
  if (!first) {
    throw new WatchbillError(
      "not_found",
      "There is no admin yet. Start Watchbill and open the link it prints.",
    );
  }
  if (!second) return first.name;
  const names = admins.map(({ name }) => name).join(", ");
  throw new WatchbillError("invalid_input", `There are several admins: ${names}. Name one of them.`);
}
