-- DropIndex
DROP INDEX "Message_threadId_idx";

-- AlterTable
ALTER TABLE "Action" ADD COLUMN "compactionsBefore" INTEGER;
ALTER TABLE "Action" ADD COLUMN "lane" JSONB;
ALTER TABLE "Action" ADD COLUMN "mailSeq" INTEGER;
ALTER TABLE "Action" ADD COLUMN "mode" TEXT;
ALTER TABLE "Action" ADD COLUMN "sessionId" TEXT;
ALTER TABLE "Action" ADD COLUMN "stage" TEXT;
ALTER TABLE "Action" ADD COLUMN "unattended" BOOLEAN;
ALTER TABLE "Action" ADD COLUMN "wokenAt" DATETIME;

-- AlterTable
ALTER TABLE "SessionHook" ADD COLUMN "routes" TEXT;
ALTER TABLE "SessionHook" ADD COLUMN "waiterUntil" DATETIME;

-- AlterTable
ALTER TABLE "Message" ADD COLUMN "hops" INTEGER;

-- AlterTable
ALTER TABLE "Delivery" ADD COLUMN "wakeAt" DATETIME;

-- AlterTable
ALTER TABLE "Seat" ADD COLUMN "benchedAt" DATETIME;
ALTER TABLE "Seat" ADD COLUMN "conversationsSince" DATETIME;

-- AlterTable
ALTER TABLE "Session" ADD COLUMN "cosine" JSONB;
ALTER TABLE "Session" ADD COLUMN "edits" JSONB;
ALTER TABLE "Session" ADD COLUMN "laneSince" DATETIME;

-- CreateTable
CREATE TABLE "Conversation" (
    "sessionId" TEXT NOT NULL PRIMARY KEY,
    "writtenTo" INTEGER NOT NULL DEFAULT 0,
    "compactions" INTEGER NOT NULL DEFAULT 0,
    "dueTo" INTEGER NOT NULL DEFAULT 0,
    "answered" INTEGER NOT NULL DEFAULT 0,
    "paths" JSONB NOT NULL
);

-- CreateTable
CREATE TABLE "GithubPost" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "id" TEXT NOT NULL,
    "checkpointId" TEXT NOT NULL,
    "repo" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "state" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "steps" JSONB NOT NULL,
    "target" JSONB,
    "commentId" TEXT,
    "commentUrl" TEXT,
    "failures" INTEGER NOT NULL,
    "dueAt" DATETIME,
    "approvedBy" TEXT,
    "approvedAt" DATETIME,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "GithubPost_checkpointId_fkey" FOREIGN KEY ("checkpointId") REFERENCES "Checkpoint" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "LaneClaim" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "seatId" TEXT NOT NULL,
    "sessionId" TEXT,
    "projectId" TEXT NOT NULL,
    "laneRepo" TEXT,
    "laneNumber" INTEGER,
    "laneBranch" TEXT,
    "claimedAt" DATETIME NOT NULL,
    "fromSeatId" TEXT,
    "actionId" TEXT,
    "state" TEXT NOT NULL,
    "endedAt" DATETIME,
    "toSeatId" TEXT,
    "current" BOOLEAN NOT NULL,
    CONSTRAINT "LaneClaim_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "LaneClaim_fromSeatId_fkey" FOREIGN KEY ("fromSeatId") REFERENCES "Seat" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "LaneClaim_toSeatId_fkey" FOREIGN KEY ("toSeatId") REFERENCES "Seat" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Collision" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "laneRepo" TEXT,
    "laneNumber" INTEGER,
    "laneBranch" TEXT,
    "names" JSONB NOT NULL,
    "seatIds" JSONB NOT NULL,
    "told" JSONB NOT NULL,
    "since" DATETIME NOT NULL,
    "clearedAt" DATETIME
);

-- CreateTable
CREATE TABLE "SharedFile" (
    "sessionId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "at" DATETIME NOT NULL,

    PRIMARY KEY ("sessionId", "path")
);

-- CreateTable
CREATE TABLE "NeoFile" (
    "host" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "cursor" BIGINT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "stamp" TEXT,
    "modifiedAt" DATETIME NOT NULL,
    "problems" JSONB NOT NULL,

    PRIMARY KEY ("host", "path")
);

-- CreateTable
CREATE TABLE "Policy" (
    "seatId" TEXT NOT NULL,
    "level" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "setAt" DATETIME NOT NULL,

    PRIMARY KEY ("seatId", "level"),
    CONSTRAINT "Policy_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "PolicyMark" (
    "sessionId" TEXT NOT NULL,
    "level" TEXT NOT NULL,
    "round" INTEGER NOT NULL,
    "reachedAt" DATETIME,
    "belowSince" DATETIME,

    PRIMARY KEY ("sessionId", "level")
);

-- CreateTable
CREATE TABLE "PurgedSession" (
    "harness" TEXT NOT NULL,
    "externalId" TEXT NOT NULL,
    "sessionId" TEXT NOT NULL,
    "expired" BOOLEAN NOT NULL,
    "lastActivityAt" DATETIME NOT NULL,
    "at" DATETIME NOT NULL,

    PRIMARY KEY ("harness", "externalId")
);

-- CreateTable
CREATE TABLE "Summary" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "seatId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "sessionId" TEXT NOT NULL,
    "transcriptId" TEXT,
    "records" INTEGER,
    "source" TEXT NOT NULL,
    "model" TEXT,
    "awaitsModel" BOOLEAN NOT NULL,
    "title" TEXT NOT NULL,
    "lane" TEXT,
    "files" JSONB NOT NULL,
    "outcome" TEXT NOT NULL,
    "category" TEXT,
    "memoryCount" INTEGER NOT NULL,
    "toolCalls" INTEGER NOT NULL,
    "at" DATETIME NOT NULL,
    "words" TEXT NOT NULL,
    CONSTRAINT "Summary_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Summary_transcriptId_fkey" FOREIGN KEY ("transcriptId") REFERENCES "Session" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "MemoryVector" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "memorySeq" INTEGER NOT NULL,
    "space" TEXT NOT NULL,
    "sketch" BLOB NOT NULL,
    "vector" BLOB NOT NULL,
    CONSTRAINT "MemoryVector_memorySeq_fkey" FOREIGN KEY ("memorySeq") REFERENCES "Memory" ("seq") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SeatWake" (
    "seatId" TEXT NOT NULL PRIMARY KEY,
    "route" TEXT,
    "webhookUrl" TEXT,
    "webhookSecret" TEXT,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "obstacle" TEXT,
    "obstacleAt" DATETIME,
    "retryAt" DATETIME,
    "deliveredAt" DATETIME,
    "deliveredBy" TEXT,
    "hops" INTEGER
);

-- CreateTable
CREATE TABLE "Dispatch" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "seatId" TEXT NOT NULL,
    "sessionId" TEXT,
    "kind" TEXT NOT NULL,
    "route" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "mailSeq" INTEGER NOT NULL,
    "actionSeq" INTEGER NOT NULL,
    "hops" INTEGER NOT NULL,
    "counted" BOOLEAN NOT NULL,
    "detail" TEXT,
    "takenAt" DATETIME NOT NULL,
    "finishedAt" DATETIME
);

-- CreateTable
CREATE TABLE "WorkFile" (
    "host" TEXT NOT NULL,
    "messageSeq" INTEGER NOT NULL,
    "path" TEXT,
    "dueAt" DATETIME NOT NULL,

    PRIMARY KEY ("messageSeq", "host"),
    CONSTRAINT "WorkFile_messageSeq_fkey" FOREIGN KEY ("messageSeq") REFERENCES "Message" ("seq") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateIndex
CREATE UNIQUE INDEX "GithubPost_id_key" ON "GithubPost"("id");

-- CreateIndex
CREATE INDEX "GithubPost_repo_number_idx" ON "GithubPost"("repo", "number");

-- CreateIndex
CREATE INDEX "GithubPost_state_idx" ON "GithubPost"("state");

-- CreateIndex
CREATE INDEX "GithubPost_checkpointId_idx" ON "GithubPost"("checkpointId");

-- CreateIndex
CREATE INDEX "LaneClaim_current_seatId_idx" ON "LaneClaim"("current", "seatId");

-- CreateIndex
CREATE INDEX "Collision_clearedAt_idx" ON "Collision"("clearedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Summary_transcriptId_key" ON "Summary"("transcriptId");

-- CreateIndex
CREATE INDEX "Summary_sessionId_idx" ON "Summary"("sessionId");

-- CreateIndex
CREATE INDEX "Summary_seatId_idx" ON "Summary"("seatId");

-- CreateIndex
CREATE INDEX "Summary_awaitsModel_at_idx" ON "Summary"("awaitsModel", "at");

-- CreateIndex
CREATE UNIQUE INDEX "MemoryVector_memorySeq_key" ON "MemoryVector"("memorySeq");

-- CreateIndex
CREATE INDEX "MemoryVector_space_idx" ON "MemoryVector"("space");

-- CreateIndex
CREATE INDEX "Dispatch_state_idx" ON "Dispatch"("state");

-- CreateIndex
CREATE INDEX "Dispatch_seatId_takenAt_idx" ON "Dispatch"("seatId", "takenAt");

-- CreateIndex
CREATE INDEX "Dispatch_takenAt_idx" ON "Dispatch"("takenAt");

-- CreateIndex
CREATE INDEX "WorkFile_host_dueAt_idx" ON "WorkFile"("host", "dueAt");

-- CreateIndex
CREATE INDEX "Message_threadId_seq_idx" ON "Message"("threadId", "seq");

-- CreateIndex
CREATE INDEX "Message_taskState_taskAssigneeId_idx" ON "Message"("taskState", "taskAssigneeId");

-- CreateIndex
CREATE INDEX "Delivery_wakeAt_idx" ON "Delivery"("wakeAt");

-- CreateIndex
CREATE INDEX "Commitment_resolvedAt_idx" ON "Commitment"("resolvedAt");
