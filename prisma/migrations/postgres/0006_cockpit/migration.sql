-- AlterTable
ALTER TABLE "Seat" ADD COLUMN     "archivedAt" TIMESTAMP(3),
ADD COLUMN     "requiredFiles" JSONB;

-- CreateTable
CREATE TABLE "LoadReport" (
    "host" TEXT NOT NULL,
    "harness" TEXT NOT NULL,
    "dir" TEXT NOT NULL,
    "map" JSONB NOT NULL,
    "cost" JSONB NOT NULL,
    "reportedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "LoadReport_pkey" PRIMARY KEY ("host","harness","dir")
);

-- CreateTable
CREATE TABLE "Incident" (
    "id" TEXT NOT NULL,
    "seatId" TEXT,
    "name" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "subjectId" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "detail" TEXT,
    "remedy" TEXT NOT NULL,
    "since" TIMESTAMP(3) NOT NULL,
    "noticedAt" TIMESTAMP(3) NOT NULL,
    "clearedAt" TIMESTAMP(3),
    "snoozedUntil" TIMESTAMP(3),
    "snoozedBy" TEXT,
    "alertedAt" TIMESTAMP(3),
    "silent" BOOLEAN NOT NULL,

    CONSTRAINT "Incident_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AlertDelivery" (
    "seq" SERIAL NOT NULL,
    "alerts" JSONB NOT NULL,
    "state" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "fault" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "dueAt" TIMESTAMP(3) NOT NULL,
    "giveUpAt" TIMESTAMP(3) NOT NULL,
    "attemptedAt" TIMESTAMP(3),

    CONSTRAINT "AlertDelivery_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "MergedSeat" (
    "id" TEXT NOT NULL,
    "seatId" TEXT NOT NULL,
    "dir" TEXT,

    CONSTRAINT "MergedSeat_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "AlertDelivery_state_idx" ON "AlertDelivery"("state");

-- CreateIndex
CREATE INDEX "MergedSeat_dir_idx" ON "MergedSeat"("dir");

-- CreateIndex
CREATE INDEX "Memory_at_idx" ON "Memory"("at");

-- CreateIndex
CREATE INDEX "Summary_at_idx" ON "Summary"("at");
