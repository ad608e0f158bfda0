-- AlterTable
ALTER TABLE "Action" ADD COLUMN     "mailSeq" INTEGER,
ADD COLUMN     "mode" TEXT,
ADD COLUMN     "sessionId" TEXT,
ADD COLUMN     "stage" TEXT,
ADD COLUMN     "unattended" BOOLEAN;

-- AlterTable
ALTER TABLE "SessionHook" ADD COLUMN     "routes" TEXT,
ADD COLUMN     "waiterUntil" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "Message" ADD COLUMN     "hops" INTEGER;

-- AlterTable
ALTER TABLE "Delivery" ADD COLUMN     "wakeAt" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "Seat" ADD COLUMN     "benchedAt" TIMESTAMP(3);

-- CreateTable
CREATE TABLE "SeatWake" (
    "seatId" TEXT NOT NULL,
    "route" TEXT,
    "webhookUrl" TEXT,
    "webhookSecret" TEXT,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "failedAt" TIMESTAMP(3),
    "failure" TEXT,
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

-- CreateIndex
CREATE INDEX "Dispatch_state_idx" ON "Dispatch"("state");

-- CreateIndex
CREATE INDEX "Dispatch_seatId_takenAt_idx" ON "Dispatch"("seatId", "takenAt");

-- CreateIndex
CREATE INDEX "Dispatch_takenAt_idx" ON "Dispatch"("takenAt");

-- CreateIndex
CREATE INDEX "Delivery_wakeAt_idx" ON "Delivery"("wakeAt");
