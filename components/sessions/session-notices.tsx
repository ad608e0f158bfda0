import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/core/text";
import type { SessionDetail } from "@/lib/sessions/views";

const PROBLEMS: Record<keyof SessionDetail["problems"], string> = {
  torn: "torn",
  oversize: "too long",
  unknown: "of an unknown type",
  undecodable: "undecodable",
};

export function SessionNotices({ session }: { session: SessionDetail }): ReactNode {
  const found = Object.entries(session.problems).filter(([, count]) => count > 0);
  const told = found.map(
    ([kind, count]) => `${plural(count, "line")} ${PROBLEMS[kind as keyof typeof PROBLEMS]}`,
  );
  return (
    <>
      {session.sourceDeleted && (
        <Notice className="py-1! text-xs leading-5" kind="info">
          The source file has been deleted. This is the archive's copy.
        </Notice>
      )}
      {told.length > 0 && (
        <Notice className="py-1! text-xs leading-5" kind="warning">
          Not shown: {told.join(", ")}. The rest was read.
        </Notice>
      )}
    </>
  );
}
