-- A thought has a column of its own, so that a search can leave it out. Letters without case separate words here.
CREATE VIRTUAL TABLE "MemoryIndex" USING fts5(
    shared,
    thought,
    content = '',
    contentless_delete = 1,
    tokenize = "porter unicode61 remove_diacritics 2 categories 'Lu Ll Lt Nd' separators 'µ'"
);

-- Chinese, Japanese and Korean, one character a token, so that any run of them is a phrase.
CREATE VIRTUAL TABLE "MemoryCharacters" USING fts5(
    shared,
    thought,
    content = '',
    contentless_delete = 1,
    tokenize = "unicode61 remove_diacritics 0 categories 'Lo Lm'"
);

-- SQLite has no procedures. Inserting into this view stands for calling one.
CREATE VIEW "MemoryToIndex" (seq, shared, thought) AS SELECT NULL, NULL, NULL;

-- The tokenizer takes Han, Hangul and most emoji for letters, whatever its categories, and would join them to
-- the word beside them. SQLite has no regular expressions either, so they are known by their first UTF-8 byte.
CREATE TRIGGER "MemoryToIndex_insert" INSTEAD OF INSERT ON "MemoryToIndex" BEGIN
    -- Without that byte, the rest of such a character reads as separators.
    INSERT INTO "MemoryIndex" (rowid, shared, thought)
    SELECT new.seq, shared, thought FROM (
        WITH RECURSIVE pass (bytes, shared, thought) AS (
            SELECT iif(
                octet_length(new.shared || new.thought) > length(new.shared || new.thought),
                'E3E4E5E6E7E8E9EAEBECEDEEEFF0', ''
            ), new.shared, new.thought
            UNION ALL
            SELECT substr(bytes, 3),
                replace(shared, unhex(substr(bytes, 1, 2)), ' '),
                replace(thought, unhex(substr(bytes, 1, 2)), ' ')
            FROM pass WHERE bytes <> ''
        )
        SELECT * FROM pass WHERE bytes = ''
    );
    -- With a space before it, each is a token of its own.
    INSERT INTO "MemoryCharacters" (rowid, shared, thought)
    SELECT new.seq, shared, thought FROM (
        WITH RECURSIVE pass (bytes, shared, thought) AS (
            SELECT 'E3E4E5E6E7E8E9EAEBECEDEEEFF0', new.shared, new.thought
            WHERE octet_length(new.shared || new.thought) > length(new.shared || new.thought)
            UNION ALL
            SELECT substr(bytes, 3),
                replace(shared, unhex(substr(bytes, 1, 2)), unhex('20' || substr(bytes, 1, 2))),
                replace(thought, unhex(substr(bytes, 1, 2)), unhex('20' || substr(bytes, 1, 2)))
            FROM pass WHERE bytes <> ''
        )
        SELECT * FROM pass WHERE bytes = ''
    );
END;

-- A migration that rebuilds "Memory" drops these triggers, and has to create them again.
CREATE TRIGGER "Memory_index_insert" AFTER INSERT ON "Memory" BEGIN
    INSERT INTO "MemoryToIndex"
    VALUES (new."seq", concat_ws(' ', new."prompt", new."response", new."files", new."refs"), new."thought");
END;

CREATE TRIGGER "Memory_index_update" AFTER UPDATE OF "prompt", "thought", "response", "files", "refs" ON "Memory" BEGIN
    DELETE FROM "MemoryIndex" WHERE rowid = old."seq";
    DELETE FROM "MemoryCharacters" WHERE rowid = old."seq";
    INSERT INTO "MemoryToIndex"
    VALUES (new."seq", concat_ws(' ', new."prompt", new."response", new."files", new."refs"), new."thought");
END;

CREATE TRIGGER "Memory_index_delete" AFTER DELETE ON "Memory" BEGIN
    DELETE FROM "MemoryIndex" WHERE rowid = old."seq";
    DELETE FROM "MemoryCharacters" WHERE rowid = old."seq";
END;
