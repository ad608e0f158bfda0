import { renewLink } from "@/lib/auth/people/invite";
import { onlyAdminName } from "@/lib/auth/people/only-admin";
import { readCredentials } from "@/lib/client/credentials";
import { localUrl, readServerSettings } from "@/lib/server/settings";
import { withStore } from "./with-store";

export async function runResetPassword(
  given: string | undefined,
  options: { json?: boolean },
): Promise<void> {
  const { publicUrl, host, port } = readServerSettings(process.env, {});
  const server = publicUrl?.origin ?? readCredentials(process.env)?.url ?? localUrl(host, port);
  const reset = await withStore(async (ctx) => {
    const name = given ?? (await onlyAdminName(ctx));
    const { path, expiresAt } = await renewLink(ctx, { name });
    return { name, link: server + path, expiresAt };
  });
  console.log(
    options.json
      ? JSON.stringify(reset)
      : `With Watchbill running, open this one-time link to choose a new password for ${reset.name}:\n\n  ${reset.link}`,
  );
}
