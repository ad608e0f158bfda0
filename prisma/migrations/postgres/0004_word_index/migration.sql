-- How far a session is indexed. A new key tells work begun on its former text that it is void.
CREATE TABLE "SearchSession" (
    "key" SERIAL PRIMARY KEY,
    "sessionId" TEXT NOT NULL UNIQUE,
    -- Its seat when it was first indexed. Its entries carry this as a word, to narrow a search early.
    "shelf" TEXT NOT NULL,
    "items" INTEGER NOT NULL DEFAULT 0,
    "whole" INTEGER NOT NULL DEFAULT 0,
    -- The harness's id for the session whose history it repeats under new times.
    "forkOf" TEXT,
    -- The tools of the calls that await a result, as JSON.
    "calls" TEXT NOT NULL DEFAULT '[]'
);
CREATE INDEX "SearchSession_unfinished_idx" ON "SearchSession" ("key") WHERE "whole" = 0;
INSERT INTO "SearchSession" ("sessionId", "shelf")
SELECT s."id", s."seatId" FROM "Session" s JOIN "Archive" a ON a."sessionId" = s."id" ORDER BY s."lastActivityAt";

-- One message of a transcript, one memory or one mail.
CREATE TABLE "SearchEntry" (
    -- Its time in milliseconds, plus "shift" if that was taken. So the word indexes are in order of time.
    "id" BIGINT PRIMARY KEY,
    "shift" INTEGER NOT NULL,
    -- 0 for a key of "SearchSession", 1 for a memory's seq, 2 for a message's.
    "source" INTEGER NOT NULL,
    "ref" INTEGER NOT NULL,
    "part" TEXT NOT NULL,
    "item" INTEGER,
    "tool" TEXT,
    -- Shared by a fork's copy.
    "digest" INTEGER,
    -- The archived record that holds a message. Dialogue also has a copy in a block, at these bytes.
    "record" INTEGER,
    "block" BIGINT,
    "start" INTEGER,
    "bytes" INTEGER
);
CREATE INDEX "SearchEntry_source_idx" ON "SearchEntry" ("source", "ref", "digest");

-- Dialogue, compressed. It is a small share of an archive, and a search ranks much more of it than of the rest.
CREATE TABLE "SearchBlock" ("id" BIGINT PRIMARY KEY, "text" BYTEA NOT NULL);

-- Memories and mail that await indexing.
CREATE TABLE "SearchQueue" ("source" INTEGER NOT NULL, "ref" INTEGER NOT NULL, PRIMARY KEY ("source", "ref"));
INSERT INTO "SearchQueue" SELECT 1, "seq" FROM "Memory" UNION ALL SELECT 2, "seq" FROM "Message";

-- Each kind has its own index, so that tool output does not slow a search of the rest.
CREATE TABLE "SearchTalk" ("rowid" BIGINT PRIMARY KEY REFERENCES "SearchEntry" ON DELETE CASCADE, "words" TSVECTOR NOT NULL);
CREATE INDEX "SearchTalk_words_idx" ON "SearchTalk" USING GIN ("words");
CREATE TABLE "SearchWork" ("rowid" BIGINT PRIMARY KEY REFERENCES "SearchEntry" ON DELETE CASCADE, "words" TSVECTOR NOT NULL);
CREATE INDEX "SearchWork_words_idx" ON "SearchWork" USING GIN ("words");
CREATE TABLE "SearchMemory" ("rowid" BIGINT PRIMARY KEY REFERENCES "SearchEntry" ON DELETE CASCADE, "words" TSVECTOR NOT NULL);
CREATE INDEX "SearchMemory_words_idx" ON "SearchMemory" USING GIN ("words");
CREATE TABLE "SearchMail" ("rowid" BIGINT PRIMARY KEY REFERENCES "SearchEntry" ON DELETE CASCADE, "words" TSVECTOR NOT NULL);
CREATE INDEX "SearchMail_words_idx" ON "SearchMail" USING GIN ("words");

CREATE FUNCTION watchbill_queue_search() RETURNS TRIGGER LANGUAGE plpgsql AS $$
DECLARE kind INTEGER := TG_ARGV[0];
BEGIN
    IF TG_OP <> 'INSERT' THEN
        DELETE FROM "SearchEntry" WHERE "source" = kind AND "ref" = OLD."seq";
        DELETE FROM "SearchQueue" WHERE "source" = kind AND "ref" = OLD."seq";
    END IF;
    IF TG_OP <> 'DELETE' THEN
        INSERT INTO "SearchQueue" VALUES (kind, NEW."seq") ON CONFLICT DO NOTHING;
    END IF;
    RETURN NULL;
END
$$;

CREATE TRIGGER "Memory_search" AFTER INSERT OR DELETE OR UPDATE OF "prompt", "thought", "response", "files", "at", "seatId", "projectId", "sessionId" ON "Memory"
FOR EACH ROW EXECUTE FUNCTION watchbill_queue_search(1);

CREATE TRIGGER "Message_search" AFTER INSERT OR DELETE OR UPDATE OF "subject", "body", "retractedAt", "sentAt" ON "Message"
FOR EACH ROW EXECUTE FUNCTION watchbill_queue_search(2);
