import { createToken } from "@/lib/auth/tokens";
import { withStore } from "./with-store";

export async function runTokenCreate(options: {
  role: string;
  label?: string;
  json?: boolean;
}): Promise<void> {
  const { json, ...input } = options;
  const { token } = await withStore((ctx) => createToken.invoke(ctx, input));
  console.log(json ? JSON.stringify({ token }) : token);
}
