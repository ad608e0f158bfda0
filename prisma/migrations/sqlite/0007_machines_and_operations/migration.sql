-- AlterTable
ALTER TABLE "AuditEntry" ADD COLUMN "lastAt" DATETIME;
ALTER TABLE "AuditEntry" ADD COLUMN "times" INTEGER;

-- AlterTable
ALTER TABLE "ArchiveChunk" ADD COLUMN "clockOffset" REAL;

-- AlterTable
ALTER TABLE "SeatWake" ADD COLUMN "sealedUrl" TEXT;

-- CreateTable
CREATE TABLE "Machine" (
    "host" TEXT NOT NULL PRIMARY KEY,
    "role" TEXT NOT NULL,
    "enrolledAt" DATETIME,
    "heardAt" DATETIME,
    "report" JSONB,
    "silentAt" DATETIME,
    "caughtUpAt" DATETIME,
    "clock" JSONB
);

-- CreateTable
CREATE TABLE "EnrolmentCode" (
    "hash" TEXT NOT NULL PRIMARY KEY,
    "host" TEXT,
    "createdBy" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "usedAt" DATETIME
);

-- CreateIndex
CREATE INDEX "AuditEntry_actorName_at_idx" ON "AuditEntry"("actorName", "at");
