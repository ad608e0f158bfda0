-- AlterTable
ALTER TABLE "AuditEntry" ADD COLUMN     "lastAt" TIMESTAMP(3),
ADD COLUMN     "times" INTEGER;

-- AlterTable
ALTER TABLE "ArchiveChunk" ADD COLUMN     "clockOffset" DOUBLE PRECISION;

-- AlterTable
ALTER TABLE "SeatWake" ADD COLUMN     "sealedUrl" TEXT;

-- CreateTable
CREATE TABLE "Machine" (
    "host" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "enrolledAt" TIMESTAMP(3),
    "heardAt" TIMESTAMP(3),
    "report" JSONB,
    "silentAt" TIMESTAMP(3),
    "caughtUpAt" TIMESTAMP(3),
    "clock" JSONB,

    CONSTRAINT "Machine_pkey" PRIMARY KEY ("host")
);

-- CreateTable
CREATE TABLE "EnrolmentCode" (
    "hash" TEXT NOT NULL,
    "host" TEXT,
    "createdBy" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "usedAt" TIMESTAMP(3),

    CONSTRAINT "EnrolmentCode_pkey" PRIMARY KEY ("hash")
);

-- CreateIndex
CREATE INDEX "AuditEntry_actorName_at_idx" ON "AuditEntry"("actorName", "at");

-- The log is pruned but its ids only rise, and 200 busy seats would use up 32 bits in six weeks. SQLite's have 64.
ALTER TABLE "Change" ALTER COLUMN "id" TYPE BIGINT;
ALTER SEQUENCE "Change_id_seq" AS BIGINT;
