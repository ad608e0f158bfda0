CREATE TRIGGER "Memory_vector_text" AFTER UPDATE OF "prompt", "response", "files" ON "Memory"
WHEN old."prompt" <> new."prompt" OR old."response" <> new."response" OR old."files" <> new."files" BEGIN
    DELETE FROM "MemoryVector" WHERE "memorySeq" = old."seq";
END;

-- A new id makes each process read again whose memory it is.
CREATE TRIGGER "Memory_vector_owner" AFTER UPDATE OF "seatId", "projectId", "sessionId" ON "Memory"
WHEN old."seatId" <> new."seatId" OR old."projectId" <> new."projectId" OR old."sessionId" IS NOT new."sessionId" BEGIN
    REPLACE INTO "MemoryVector" ("memorySeq", "space", "sketch", "vector")
    SELECT "memorySeq", "space", "sketch", "vector" FROM "MemoryVector" WHERE "memorySeq" = old."seq";
END;
