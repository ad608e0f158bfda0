-- AlterTable
ALTER TABLE "ArchiveChunk" ADD COLUMN "clockOffset" REAL;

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
