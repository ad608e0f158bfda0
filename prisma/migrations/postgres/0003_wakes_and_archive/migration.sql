-- DropIndex
DROP INDEX "Message_threadId_idx";

-- AlterTable
ALTER TABLE "Action" ADD COLUMN     "compactionsBefore" INTEGER,
ADD COLUMN     "lane" JSONB,
ADD COLUMN     "mailSeq" INTEGER,
ADD COLUMN     "mode" TEXT,
ADD COLUMN     "sessionId" TEXT,
ADD COLUMN     "stage" TEXT,
ADD COLUMN     "unattended" BOOLEAN,
ADD COLUMN     "wokenAt" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "SessionHook" ADD COLUMN     "routes" TEXT,
ADD COLUMN     "waiterUntil" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "Message" ADD COLUMN     "hops" INTEGER;

-- AlterTable
ALTER TABLE "Delivery" ADD COLUMN     "wakeAt" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "Seat" ADD COLUMN     "benchedAt" TIMESTAMP(3),
ADD COLUMN     "conversationsSince" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "Session" ADD COLUMN     "cosine" JSONB,
ADD COLUMN     "edits" JSONB,
ADD COLUMN     "laneSince" TIMESTAMP(3);

-- CreateTable
CREATE TABLE "Conversation" (
    "sessionId" TEXT NOT NULL,
    "writtenTo" INTEGER NOT NULL DEFAULT 0,
    "compactions" INTEGER NOT NULL DEFAULT 0,
    "dueTo" INTEGER NOT NULL DEFAULT 0,
    "answered" INTEGER NOT NULL DEFAULT 0,
    "paths" JSONB NOT NULL,

    CONSTRAINT "Conversation_pkey" PRIMARY KEY ("sessionId")
);

-- CreateTable
CREATE TABLE "GithubPost" (
    "seq" SERIAL NOT NULL,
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
    "dueAt" TIMESTAMP(3),
    "approvedBy" TEXT,
    "approvedAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "GithubPost_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "LaneClaim" (
    "seq" SERIAL NOT NULL,
    "seatId" TEXT NOT NULL,
    "sessionId" TEXT,
    "projectId" TEXT NOT NULL,
    "laneRepo" TEXT,
    "laneNumber" INTEGER,
    "laneBranch" TEXT,
    "claimedAt" TIMESTAMP(3) NOT NULL,
    "fromSeatId" TEXT,
    "actionId" TEXT,
    "state" TEXT NOT NULL,
    "endedAt" TIMESTAMP(3),
    "toSeatId" TEXT,
    "current" BOOLEAN NOT NULL,

    CONSTRAINT "LaneClaim_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "Collision" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "laneRepo" TEXT,
    "laneNumber" INTEGER,
    "laneBranch" TEXT,
    "names" JSONB NOT NULL,
    "seatIds" JSONB NOT NULL,
    "told" JSONB NOT NULL,
    "since" TIMESTAMP(3) NOT NULL,
    "clearedAt" TIMESTAMP(3),

    CONSTRAINT "Collision_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SharedFile" (
    "sessionId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "SharedFile_pkey" PRIMARY KEY ("sessionId","path")
);

-- CreateTable
CREATE TABLE "NeoFile" (
    "host" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "cursor" BIGINT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "stamp" TEXT,
    "modifiedAt" TIMESTAMP(3) NOT NULL,
    "problems" JSONB NOT NULL,

    CONSTRAINT "NeoFile_pkey" PRIMARY KEY ("host","path")
);

-- CreateTable
CREATE TABLE "Policy" (
    "seatId" TEXT NOT NULL,
    "level" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "setAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Policy_pkey" PRIMARY KEY ("seatId","level")
);

-- CreateTable
CREATE TABLE "PolicyMark" (
    "sessionId" TEXT NOT NULL,
    "level" TEXT NOT NULL,
    "round" INTEGER NOT NULL,
    "reachedAt" TIMESTAMP(3),
    "belowSince" TIMESTAMP(3),

    CONSTRAINT "PolicyMark_pkey" PRIMARY KEY ("sessionId","level")
);

-- CreateTable
CREATE TABLE "PurgedSession" (
    "harness" TEXT NOT NULL,
    "externalId" TEXT NOT NULL,
    "sessionId" TEXT NOT NULL,
    "expired" BOOLEAN NOT NULL,
    "lastActivityAt" TIMESTAMP(3) NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "PurgedSession_pkey" PRIMARY KEY ("harness","externalId")
);

-- CreateTable
CREATE TABLE "Summary" (
    "seq" SERIAL NOT NULL,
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
    "at" TIMESTAMP(3) NOT NULL,
    "words" TEXT NOT NULL,

    CONSTRAINT "Summary_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "MemoryVector" (
    "id" SERIAL NOT NULL,
    "memorySeq" INTEGER NOT NULL,
    "space" TEXT NOT NULL,
    "sketch" BYTEA NOT NULL,
    "vector" BYTEA NOT NULL,

    CONSTRAINT "MemoryVector_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SeatWake" (
    "seatId" TEXT NOT NULL,
    "route" TEXT,
    "webhookUrl" TEXT,
    "webhookSecret" TEXT,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "obstacle" TEXT,
    "obstacleAt" TIMESTAMP(3),
    "retryAt" TIMESTAMP(3),
    "deliveredAt" TIMESTAMP(3),
    "deliveredBy" TEXT,
    "hops" INTEGER,

    CONSTRAINT "SeatWake_pkey" PRIMARY KEY ("seatId")
);

-- CreateTable
CREATE TABLE "Dispatch" (
    "id" TEXT NOT NULL,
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
    "takenAt" TIMESTAMP(3) NOT NULL,
    "finishedAt" TIMESTAMP(3),

    CONSTRAINT "Dispatch_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "WorkFile" (
    "host" TEXT NOT NULL,
    "messageSeq" INTEGER NOT NULL,
    "path" TEXT,
    "dueAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "WorkFile_pkey" PRIMARY KEY ("messageSeq","host")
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

-- AddForeignKey
ALTER TABLE "GithubPost" ADD CONSTRAINT "GithubPost_checkpointId_fkey" FOREIGN KEY ("checkpointId") REFERENCES "Checkpoint"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LaneClaim" ADD CONSTRAINT "LaneClaim_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LaneClaim" ADD CONSTRAINT "LaneClaim_fromSeatId_fkey" FOREIGN KEY ("fromSeatId") REFERENCES "Seat"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LaneClaim" ADD CONSTRAINT "LaneClaim_toSeatId_fkey" FOREIGN KEY ("toSeatId") REFERENCES "Seat"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Policy" ADD CONSTRAINT "Policy_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Summary" ADD CONSTRAINT "Summary_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Seat"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Summary" ADD CONSTRAINT "Summary_transcriptId_fkey" FOREIGN KEY ("transcriptId") REFERENCES "Session"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MemoryVector" ADD CONSTRAINT "MemoryVector_memorySeq_fkey" FOREIGN KEY ("memorySeq") REFERENCES "Memory"("seq") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WorkFile" ADD CONSTRAINT "WorkFile_messageSeq_fkey" FOREIGN KEY ("messageSeq") REFERENCES "Message"("seq") ON DELETE RESTRICT ON UPDATE CASCADE;
