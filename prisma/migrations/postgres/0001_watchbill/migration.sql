-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateTable
CREATE TABLE "Person" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "passwordHash" TEXT,
    "githubLogin" TEXT,
    "githubId" TEXT,
    "sessionEpoch" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "lastSignInAt" TIMESTAMP(3),
    "removedAt" TIMESTAMP(3),

    CONSTRAINT "Person_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AccessLink" (
    "id" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "personId" TEXT,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "usedAt" TIMESTAMP(3),

    CONSTRAINT "AccessLink_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PasswordAttempt" (
    "id" SERIAL NOT NULL,
    "nameHash" TEXT NOT NULL,
    "address" TEXT,
    "at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "PasswordAttempt_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Token" (
    "id" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "prefix" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "role" TEXT,
    "seatId" TEXT,
    "host" TEXT,
    "label" TEXT NOT NULL,
    "createdBy" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "lastUsedAt" TIMESTAMP(3),
    "revokedAt" TIMESTAMP(3),

    CONSTRAINT "Token_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "id" SERIAL NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "actorKind" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "target" TEXT,
    "outcome" TEXT NOT NULL,
    "detail" TEXT,

    CONSTRAINT "AuditEntry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Action" (
    "seq" SERIAL NOT NULL,
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "seatId" TEXT NOT NULL,
    "targetSeatId" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "requestedBy" TEXT NOT NULL,
    "fingerprint" TEXT,
    "recoveryId" TEXT,
    "checkpointId" TEXT,
    "messageId" TEXT,
    "detail" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "deliveredAt" TIMESTAMP(3),
    "finishedAt" TIMESTAMP(3),

    CONSTRAINT "Action_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "ActionKey" (
    "key" TEXT NOT NULL,
    "actionSeq" INTEGER NOT NULL,

    CONSTRAINT "ActionKey_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Checkpoint" (
    "id" TEXT NOT NULL,
    "seatId" TEXT NOT NULL,
    "sessionId" TEXT,
    "origin" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "completedWork" TEXT NOT NULL,
    "remainingTasks" TEXT NOT NULL,
    "keyContext" TEXT NOT NULL,
    "files" JSONB NOT NULL,
    "blockers" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Checkpoint_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Setting" (
    "key" TEXT NOT NULL,
    "value" JSONB NOT NULL,

    CONSTRAINT "Setting_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Change" (
    "id" SERIAL NOT NULL,
    "topic" TEXT NOT NULL,
    "seatId" TEXT,
    "at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Change_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "GithubCache" (
    "key" TEXT NOT NULL,
    "value" JSONB,
    "readAt" TIMESTAMP(3),
    "failure" JSONB,
    "failures" INTEGER NOT NULL,
    "checkedAt" TIMESTAMP(3) NOT NULL,
    "reader" TEXT NOT NULL,

    CONSTRAINT "GithubCache_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "SessionHook" (
    "sessionId" TEXT NOT NULL,
    "heardAt" TIMESTAMP(3) NOT NULL,
    "activity" TEXT NOT NULL,
    "activityAt" TIMESTAMP(3) NOT NULL,
    "window" INTEGER,
    "briefOwed" TEXT,
    "freshBriefId" TEXT,
    "correction" TEXT,
    "toldLevel" TEXT NOT NULL DEFAULT 'green',
    "toldMail" INTEGER NOT NULL DEFAULT 0,
    "toldAction" INTEGER NOT NULL DEFAULT 0,
    "telling" JSONB,

    CONSTRAINT "SessionHook_pkey" PRIMARY KEY ("sessionId")
);

-- CreateTable
CREATE TABLE "Message" (
    "seq" SERIAL NOT NULL,
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "senderKind" TEXT NOT NULL,
    "senderId" TEXT NOT NULL,
    "senderName" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "priority" TEXT NOT NULL,
    "sentAt" TIMESTAMP(3) NOT NULL,
    "threadId" TEXT NOT NULL,
    "inReplyTo" TEXT,
    "tags" JSONB NOT NULL,
    "refs" JSONB NOT NULL,
    "handover" BOOLEAN NOT NULL DEFAULT false,
    "originSessionId" TEXT,
    "relatedTickets" JSONB,
    "relatedSessions" JSONB,
    "wakeSuppressed" BOOLEAN NOT NULL DEFAULT false,
    "taskState" TEXT,
    "taskAssigneeId" TEXT,
    "taskExpiresAt" TIMESTAMP(3),
    "retractedAt" TIMESTAMP(3),

    CONSTRAINT "Message_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "Delivery" (
    "messageSeq" INTEGER NOT NULL,
    "recipientId" TEXT NOT NULL,
    "listedAt" TIMESTAMP(3),
    "readAt" TIMESTAMP(3),
    "archivedAt" TIMESTAMP(3),

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("recipientId","messageSeq")
);

-- CreateTable
CREATE TABLE "Commitment" (
    "id" TEXT NOT NULL,
    "messageSeq" INTEGER NOT NULL,
    "seatId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "ref" TEXT,
    "detected" BOOLEAN NOT NULL,
    "lane" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "resolvedAt" TIMESTAMP(3),
    "resolution" TEXT,

    CONSTRAINT "Commitment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Memory" (
    "seq" SERIAL NOT NULL,
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "seatId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "sessionId" TEXT,
    "at" TIMESTAMP(3) NOT NULL,
    "prompt" TEXT NOT NULL,
    "thought" TEXT NOT NULL,
    "response" TEXT NOT NULL,
    "open" BOOLEAN NOT NULL DEFAULT false,
    "model" TEXT,
    "toolCalls" INTEGER NOT NULL DEFAULT 0,
    "tools" JSONB NOT NULL,
    "files" JSONB NOT NULL,
    "refs" JSONB NOT NULL,

    CONSTRAINT "Memory_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "Recovery" (
    "id" TEXT NOT NULL,
    "seatId" TEXT NOT NULL,
    "sessionId" TEXT,
    "requestedBy" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "confidence" TEXT NOT NULL,
    "ledger" TEXT NOT NULL,
    "brief" TEXT NOT NULL,
    "checks" JSONB NOT NULL,
    "laneState" TEXT NOT NULL DEFAULT '',
    "handoverId" TEXT,
    "awaitsMessageId" TEXT,
    "awaitsTaskId" TEXT,
    "cargo" JSONB,
    "provisional" JSONB,
    "occasion" TEXT,
    "assignees" JSONB,
    "agentVerdict" TEXT,
    "agentNote" TEXT,
    "at" TIMESTAMP(3) NOT NULL,
    "deliveredAt" TIMESTAMP(3),
    "confirmedAt" TIMESTAMP(3),
    "acknowledgedAt" TIMESTAMP(3),

    CONSTRAINT "Recovery_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Project" (
    "id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "repo" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Project_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Seat" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "named" BOOLEAN NOT NULL DEFAULT false,
    "harness" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "dir" TEXT,
    "projectId" TEXT NOT NULL,
    "thresholds" JSONB,
    "limitOverride" INTEGER,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "connectedAt" TIMESTAMP(3),
    "latestSessionId" TEXT,
    "lastRecoveryId" TEXT,

    CONSTRAINT "Seat_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "FormerSeatName" (
    "name" TEXT NOT NULL,
    "seatId" TEXT NOT NULL,

    CONSTRAINT "FormerSeatName_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Checkout" (
    "host" TEXT NOT NULL,
    "dir" TEXT NOT NULL,
    "report" JSONB NOT NULL,
    "reportedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Checkout_pkey" PRIMARY KEY ("host","dir")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "harness" TEXT NOT NULL,
    "externalId" TEXT NOT NULL,
    "seatId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "parentExternalId" TEXT,
    "title" TEXT,
    "cwd" TEXT,
    "checkoutDir" TEXT,
    "branch" TEXT,
    "model" TEXT,
    "version" TEXT,
    "laneRepo" TEXT,
    "laneNumber" INTEGER,
    "laneBranch" TEXT,
    "startedAt" TIMESTAMP(3) NOT NULL,
    "lastActivityAt" TIMESTAMP(3) NOT NULL,
    "activity" TEXT NOT NULL,
    "tracker" JSONB NOT NULL,
    "health" JSONB,
    "sparkline" JSONB NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Installation" (
    "host" TEXT NOT NULL,
    "harness" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "present" BOOLEAN NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Installation_pkey" PRIMARY KEY ("host","harness","project")
);

-- CreateTable
CREATE TABLE "WatchedFolder" (
    "id" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "addedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "WatchedFolder_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Source" (
    "id" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "path" TEXT,
    "sessionId" TEXT NOT NULL,
    "cursor" BIGINT NOT NULL,
    "fingerprint" TEXT NOT NULL DEFAULT '',
    "stamp" TEXT,
    "matched" INTEGER,
    "problems" JSONB NOT NULL,
    "missingAt" TIMESTAMP(3),

    CONSTRAINT "Source_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SkippedFile" (
    "host" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "SkippedFile_pkey" PRIMARY KEY ("host","path")
);

-- CreateTable
CREATE TABLE "Archive" (
    "sessionId" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "records" INTEGER NOT NULL,
    "defaultBranch" TEXT,
    "readerVersion" INTEGER NOT NULL,
    "fold" TEXT NOT NULL,

    CONSTRAINT "Archive_pkey" PRIMARY KEY ("sessionId")
);

-- CreateTable
CREATE TABLE "ArchiveChunk" (
    "sessionId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "size" INTEGER NOT NULL,
    "firstRecord" INTEGER NOT NULL,
    "receivedAt" TIMESTAMP(3) NOT NULL,
    "writtenAt" TIMESTAMP(3) NOT NULL,
    "firstItem" INTEGER NOT NULL,
    "readerState" TEXT NOT NULL,
    "digests" BYTEA NOT NULL,
    "records" BYTEA NOT NULL,

    CONSTRAINT "ArchiveChunk_pkey" PRIMARY KEY ("sessionId","position")
);

-- CreateTable
CREATE TABLE "HealthSample" (
    "id" SERIAL NOT NULL,
    "sessionId" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "tokens" INTEGER,
    "level" TEXT NOT NULL,

    CONSTRAINT "HealthSample_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Compaction" (
    "id" SERIAL NOT NULL,
    "sessionId" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "trigger" TEXT NOT NULL,
    "tokensBefore" INTEGER,
    "model" TEXT,
    "version" TEXT,
    "recordId" TEXT,

    CONSTRAINT "Compaction_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Person_name_key" ON "Person"("name");

-- CreateIndex
CREATE UNIQUE INDEX "Person_githubLogin_key" ON "Person"("githubLogin");

-- CreateIndex
CREATE UNIQUE INDEX "Person_githubId_key" ON "Person"("githubId");

-- CreateIndex
CREATE UNIQUE INDEX "AccessLink_hash_key" ON "AccessLink"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "Token_hash_key" ON "Token"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "Action_id_key" ON "Action"("id");

-- CreateIndex
CREATE INDEX "Action_seatId_seq_idx" ON "Action"("seatId", "seq");

-- CreateIndex
CREATE INDEX "Action_state_targetSeatId_idx" ON "Action"("state", "targetSeatId");

-- CreateIndex
CREATE INDEX "Checkpoint_seatId_createdAt_idx" ON "Checkpoint"("seatId", "createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "Message_id_key" ON "Message"("id");

-- CreateIndex
CREATE INDEX "Message_senderId_seq_idx" ON "Message"("senderId", "seq");

-- CreateIndex
CREATE INDEX "Message_senderId_handover_seq_idx" ON "Message"("senderId", "handover", "seq");

-- CreateIndex
CREATE INDEX "Message_threadId_idx" ON "Message"("threadId");

-- CreateIndex
CREATE INDEX "Delivery_readAt_recipientId_idx" ON "Delivery"("readAt", "recipientId");

-- CreateIndex
CREATE INDEX "Delivery_messageSeq_idx" ON "Delivery"("messageSeq");

-- CreateIndex
CREATE INDEX "Commitment_seatId_resolvedAt_idx" ON "Commitment"("seatId", "resolvedAt");

-- CreateIndex
CREATE INDEX "Commitment_messageSeq_idx" ON "Commitment"("messageSeq");

-- CreateIndex
CREATE UNIQUE INDEX "Memory_id_key" ON "Memory"("id");

-- CreateIndex
CREATE INDEX "Memory_seatId_at_idx" ON "Memory"("seatId", "at");

-- CreateIndex
CREATE INDEX "Memory_sessionId_at_idx" ON "Memory"("sessionId", "at");

-- CreateIndex
CREATE INDEX "Memory_projectId_idx" ON "Memory"("projectId");

-- CreateIndex
CREATE INDEX "Recovery_seatId_at_idx" ON "Recovery"("seatId", "at");

-- CreateIndex
CREATE INDEX "Recovery_handoverId_idx" ON "Recovery"("handoverId");

-- CreateIndex
CREATE UNIQUE INDEX "Project_key_key" ON "Project"("key");

-- CreateIndex
CREATE UNIQUE INDEX "Seat_name_key" ON "Seat"("name");

-- CreateIndex
CREATE UNIQUE INDEX "Seat_latestSessionId_key" ON "Seat"("latestSessionId");

-- CreateIndex
CREATE UNIQUE INDEX "Seat_lastRecoveryId_key" ON "Seat"("lastRecoveryId");

-- CreateIndex
CREATE INDEX "Seat_host_harness_dir_idx" ON "Seat"("host", "harness", "dir");

-- CreateIndex
CREATE INDEX "Session_seatId_lastActivityAt_idx" ON "Session"("seatId", "lastActivityAt");

-- CreateIndex
CREATE INDEX "Session_lastActivityAt_idx" ON "Session"("lastActivityAt");

-- CreateIndex
CREATE INDEX "Session_parentExternalId_idx" ON "Session"("parentExternalId");

-- CreateIndex
CREATE UNIQUE INDEX "Session_harness_externalId_key" ON "Session"("harness", "externalId");

-- CreateIndex
CREATE UNIQUE INDEX "WatchedFolder_host_path_key" ON "WatchedFolder"("host", "path");

-- CreateIndex
CREATE INDEX "Source_sessionId_idx" ON "Source"("sessionId");

-- CreateIndex
CREATE UNIQUE INDEX "Source_host_path_key" ON "Source"("host", "path");

-- CreateIndex
CREATE INDEX "HealthSample_sessionId_id_idx" ON "HealthSample"("sessionId", "id");

-- CreateIndex
CREATE INDEX "Compaction_sessionId_id_idx" ON "Compaction"("sessionId", "id");

-- CreateIndex
CREATE INDEX "Compaction_recordId_idx" ON "Compaction"("recordId");

-- AddForeignKey
ALTER TABLE "Token" ADD CONSTRAINT "Token_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Action" ADD CONSTRAINT "Action_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Action" ADD CONSTRAINT "Action_targetSeatId_fkey" FOREIGN KEY ("targetSeatId") REFERENCES "Seat"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ActionKey" ADD CONSTRAINT "ActionKey_actionSeq_fkey" FOREIGN KEY ("actionSeq") REFERENCES "Action"("seq") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Checkpoint" ADD CONSTRAINT "Checkpoint_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SessionHook" ADD CONSTRAINT "SessionHook_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_messageSeq_fkey" FOREIGN KEY ("messageSeq") REFERENCES "Message"("seq") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Commitment" ADD CONSTRAINT "Commitment_messageSeq_fkey" FOREIGN KEY ("messageSeq") REFERENCES "Message"("seq") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Memory" ADD CONSTRAINT "Memory_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Recovery" ADD CONSTRAINT "Recovery_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Seat" ADD CONSTRAINT "Seat_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Seat" ADD CONSTRAINT "Seat_latestSessionId_fkey" FOREIGN KEY ("latestSessionId") REFERENCES "Session"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Seat" ADD CONSTRAINT "Seat_lastRecoveryId_fkey" FOREIGN KEY ("lastRecoveryId") REFERENCES "Recovery"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FormerSeatName" ADD CONSTRAINT "FormerSeatName_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Source" ADD CONSTRAINT "Source_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Archive" ADD CONSTRAINT "Archive_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ArchiveChunk" ADD CONSTRAINT "ArchiveChunk_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Archive"("sessionId") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "HealthSample" ADD CONSTRAINT "HealthSample_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Compaction" ADD CONSTRAINT "Compaction_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
