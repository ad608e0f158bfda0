-- CreateTable
CREATE TABLE "Person" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "passwordHash" TEXT,
    "githubLogin" TEXT,
    "githubId" TEXT,
    "sessionEpoch" INTEGER NOT NULL DEFAULT 0,
    "createdAt" DATETIME NOT NULL,
    "lastSignInAt" DATETIME,
    "removedAt" DATETIME
);

-- CreateTable
CREATE TABLE "AccessLink" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "hash" TEXT NOT NULL,
    "personId" TEXT,
    "expiresAt" DATETIME NOT NULL,
    "usedAt" DATETIME
);

-- CreateTable
CREATE TABLE "PasswordAttempt" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "nameHash" TEXT NOT NULL,
    "address" TEXT,
    "at" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Token" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "hash" TEXT NOT NULL,
    "prefix" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "role" TEXT,
    "seatId" TEXT,
    "host" TEXT,
    "label" TEXT NOT NULL,
    "createdBy" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "lastUsedAt" DATETIME,
    "revokedAt" DATETIME,
    CONSTRAINT "Token_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "at" DATETIME NOT NULL,
    "actorKind" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "target" TEXT,
    "outcome" TEXT NOT NULL,
    "detail" TEXT
);

-- CreateTable
CREATE TABLE "Action" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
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
    "createdAt" DATETIME NOT NULL,
    "deliveredAt" DATETIME,
    "finishedAt" DATETIME,
    CONSTRAINT "Action_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Action_targetSeatId_fkey" FOREIGN KEY ("targetSeatId") REFERENCES "Seat" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ActionKey" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "actionSeq" INTEGER NOT NULL,
    CONSTRAINT "ActionKey_actionSeq_fkey" FOREIGN KEY ("actionSeq") REFERENCES "Action" ("seq") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Checkpoint" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "seatId" TEXT NOT NULL,
    "sessionId" TEXT,
    "origin" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "completedWork" TEXT NOT NULL,
    "remainingTasks" TEXT NOT NULL,
    "keyContext" TEXT NOT NULL,
    "files" JSONB NOT NULL,
    "blockers" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Checkpoint_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Setting" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "value" JSONB NOT NULL
);

-- CreateTable
CREATE TABLE "Change" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "topic" TEXT NOT NULL,
    "seatId" TEXT,
    "at" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "GithubCache" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "value" JSONB,
    "readAt" DATETIME,
    "failure" JSONB,
    "failures" INTEGER NOT NULL,
    "checkedAt" DATETIME NOT NULL,
    "reader" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "SessionHook" (
    "sessionId" TEXT NOT NULL PRIMARY KEY,
    "heardAt" DATETIME NOT NULL,
    "activity" TEXT NOT NULL,
    "activityAt" DATETIME NOT NULL,
    "window" INTEGER,
    "briefOwed" TEXT,
    "freshBriefId" TEXT,
    "correction" TEXT,
    "toldLevel" TEXT NOT NULL DEFAULT 'green',
    "toldMail" INTEGER NOT NULL DEFAULT 0,
    "toldAction" INTEGER NOT NULL DEFAULT 0,
    "telling" JSONB,
    CONSTRAINT "SessionHook_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Message" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "senderKind" TEXT NOT NULL,
    "senderId" TEXT NOT NULL,
    "senderName" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "priority" TEXT NOT NULL,
    "sentAt" DATETIME NOT NULL,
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
    "taskExpiresAt" DATETIME,
    "retractedAt" DATETIME
);

-- CreateTable
CREATE TABLE "Delivery" (
    "messageSeq" INTEGER NOT NULL,
    "recipientId" TEXT NOT NULL,
    "listedAt" DATETIME,
    "readAt" DATETIME,
    "archivedAt" DATETIME,

    PRIMARY KEY ("recipientId", "messageSeq"),
    CONSTRAINT "Delivery_messageSeq_fkey" FOREIGN KEY ("messageSeq") REFERENCES "Message" ("seq") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Commitment" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "messageSeq" INTEGER NOT NULL,
    "seatId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "ref" TEXT,
    "detected" BOOLEAN NOT NULL,
    "lane" TEXT,
    "createdAt" DATETIME NOT NULL,
    "resolvedAt" DATETIME,
    "resolution" TEXT,
    CONSTRAINT "Commitment_messageSeq_fkey" FOREIGN KEY ("messageSeq") REFERENCES "Message" ("seq") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Memory" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "seatId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "sessionId" TEXT,
    "at" DATETIME NOT NULL,
    "prompt" TEXT NOT NULL,
    "thought" TEXT NOT NULL,
    "response" TEXT NOT NULL,
    "open" BOOLEAN NOT NULL DEFAULT false,
    "model" TEXT,
    "toolCalls" INTEGER NOT NULL DEFAULT 0,
    "tools" JSONB NOT NULL,
    "files" JSONB NOT NULL,
    "refs" JSONB NOT NULL,
    CONSTRAINT "Memory_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Recovery" (
    "id" TEXT NOT NULL PRIMARY KEY,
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
    "at" DATETIME NOT NULL,
    "deliveredAt" DATETIME,
    "confirmedAt" DATETIME,
    "acknowledgedAt" DATETIME,
    CONSTRAINT "Recovery_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Project" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "key" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "repo" TEXT,
    "createdAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Seat" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "named" BOOLEAN NOT NULL DEFAULT false,
    "harness" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "dir" TEXT,
    "projectId" TEXT NOT NULL,
    "thresholds" JSONB,
    "limitOverride" INTEGER,
    "createdAt" DATETIME NOT NULL,
    "connectedAt" DATETIME,
    "latestSessionId" TEXT,
    "lastRecoveryId" TEXT,
    CONSTRAINT "Seat_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Seat_latestSessionId_fkey" FOREIGN KEY ("latestSessionId") REFERENCES "Session" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Seat_lastRecoveryId_fkey" FOREIGN KEY ("lastRecoveryId") REFERENCES "Recovery" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "FormerSeatName" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "seatId" TEXT NOT NULL,
    CONSTRAINT "FormerSeatName_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Checkout" (
    "host" TEXT NOT NULL,
    "dir" TEXT NOT NULL,
    "report" JSONB NOT NULL,
    "reportedAt" DATETIME NOT NULL,

    PRIMARY KEY ("host", "dir")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL PRIMARY KEY,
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
    "startedAt" DATETIME NOT NULL,
    "lastActivityAt" DATETIME NOT NULL,
    "activity" TEXT NOT NULL,
    "tracker" JSONB NOT NULL,
    "health" JSONB,
    "sparkline" JSONB NOT NULL,
    CONSTRAINT "Session_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Session_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Installation" (
    "host" TEXT NOT NULL,
    "harness" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "present" BOOLEAN NOT NULL,
    "at" DATETIME NOT NULL,

    PRIMARY KEY ("host", "harness", "project")
);

-- CreateTable
CREATE TABLE "WatchedFolder" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "host" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "addedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Source" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "host" TEXT NOT NULL,
    "path" TEXT,
    "sessionId" TEXT NOT NULL,
    "cursor" BIGINT NOT NULL,
    "fingerprint" TEXT NOT NULL DEFAULT '',
    "stamp" TEXT,
    "matched" INTEGER,
    "problems" JSONB NOT NULL,
    "missingAt" DATETIME,
    CONSTRAINT "Source_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SkippedFile" (
    "host" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "at" DATETIME NOT NULL,

    PRIMARY KEY ("host", "path")
);

-- CreateTable
CREATE TABLE "Archive" (
    "sessionId" TEXT NOT NULL PRIMARY KEY,
    "revision" INTEGER NOT NULL,
    "records" INTEGER NOT NULL,
    "defaultBranch" TEXT,
    "readerVersion" INTEGER NOT NULL,
    "fold" TEXT NOT NULL,
    CONSTRAINT "Archive_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ArchiveChunk" (
    "sessionId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "size" INTEGER NOT NULL,
    "firstRecord" INTEGER NOT NULL,
    "receivedAt" DATETIME NOT NULL,
    "writtenAt" DATETIME NOT NULL,
    "firstItem" INTEGER NOT NULL,
    "readerState" TEXT NOT NULL,
    "digests" BLOB NOT NULL,
    "records" BLOB NOT NULL,

    PRIMARY KEY ("sessionId", "position"),
    CONSTRAINT "ArchiveChunk_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Archive" ("sessionId") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "HealthSample" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "sessionId" TEXT NOT NULL,
    "at" DATETIME NOT NULL,
    "tokens" INTEGER,
    "level" TEXT NOT NULL,
    CONSTRAINT "HealthSample_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Compaction" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "sessionId" TEXT NOT NULL,
    "at" DATETIME NOT NULL,
    "trigger" TEXT NOT NULL,
    "tokensBefore" INTEGER,
    "model" TEXT,
    "version" TEXT,
    "recordId" TEXT,
    CONSTRAINT "Compaction_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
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
