import { compactContext } from "@/lib/actions/compact-context";
import { saveCheckpoint } from "@/lib/checkpoints/save";
import type { Operation } from "@/lib/core/operation";
import { delegateWork } from "@/lib/delegation/tool";
import { claimLane } from "@/lib/lanes/claim";
import { releaseLane } from "@/lib/lanes/release";
import { archiveMessage } from "@/lib/mail/archive";
import { listMessages } from "@/lib/mail/list";
import { listCommitments } from "@/lib/mail/list-commitments";
import { markRead } from "@/lib/mail/mark-read";
import { openMessage } from "@/lib/mail/open";
import { resolveCommitment } from "@/lib/mail/resolve-commitment";
import { retractMessage } from "@/lib/mail/retract";
import { sendMessage } from "@/lib/mail/send";
import { transitionTask } from "@/lib/mail/transition-task";
import { whoIsOnline } from "@/lib/mail/who-is-online";
import { addMemory } from "@/lib/memory/add";
import { healthcheck } from "@/lib/memory/healthcheck";
import { queryRawMemories } from "@/lib/memory/raw-memories";
import { queryRecentTurns } from "@/lib/memory/recent-turns";
import { getSessionMemories } from "@/lib/memory/session-memories";
import { ackRecovery } from "@/lib/recovery/acknowledge";
import { recoverContext } from "@/lib/recovery/recover-context";
import { checkHealth } from "@/lib/seats/check-health";
import { querySummaries } from "@/lib/summaries/query";

export interface Tool {
  name: string;
  operation: Pick<Operation, "spec" | "invoke">;
  /** In place of the operation's summary. */
  description?: string;
  /** It changes nothing, so a harness need not ask before running it. */
  readOnly?: true;
  /** Its result holds text that others wrote. */
  quotes?: true;
}

export const TOOLS: readonly Tool[] = [
  { name: "recover_context", operation: recoverContext },
  { name: "ack_recovery", operation: ackRecovery },
  { name: "check_health", operation: checkHealth, readOnly: true },
  { name: "save_checkpoint", operation: saveCheckpoint },
  { name: "delegate_work", operation: delegateWork },
  { name: "compact_context", operation: compactContext },
  { name: "add_memory", operation: addMemory },
  { name: "query_recent_turns", operation: queryRecentTurns, readOnly: true, quotes: true },
  { name: "query_raw_memories", operation: queryRawMemories, readOnly: true, quotes: true },
  { name: "get_session_memories", operation: getSessionMemories, readOnly: true, quotes: true },
  { name: "query_summaries", operation: querySummaries, readOnly: true, quotes: true },
  {
    name: "add_message",
    operation: sendMessage,
    description:
      'Send mail. A message to @me with taggedConcepts ["sunset-protocol-handover"] is your handover, which recovery returns in full.',
  },
  { name: "list_messages", operation: listMessages, quotes: true },
  { name: "get_message", operation: openMessage, quotes: true },
  { name: "mark_read", operation: markRead },
  { name: "archive_message", operation: archiveMessage },
  { name: "delete_message", operation: retractMessage },
  { name: "transition_task", operation: transitionTask },
  { name: "claim_lane", operation: claimLane },
  { name: "release_lane", operation: releaseLane },
  { name: "list_commitments", operation: listCommitments, readOnly: true },
  { name: "resolve_commitment", operation: resolveCommitment },
  { name: "who_is_online", operation: whoIsOnline, readOnly: true },
  { name: "healthcheck", operation: healthcheck, readOnly: true },
];
