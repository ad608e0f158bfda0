import { leaveForSignIn } from "@/components/data/leave";

/** Signs out. The library is fetched only now, since no page needs it before. */
export async function leave(): Promise<void> {
  const { signOut } = await import("next-auth/react");
  await signOut({ redirect: false });
  leaveForSignIn();
}
