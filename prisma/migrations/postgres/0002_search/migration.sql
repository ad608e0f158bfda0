-- Porter's stemming without a stop list, as on SQLite.
CREATE TEXT SEARCH DICTIONARY watchbill_stem (TEMPLATE = snowball, LANGUAGE = porter);
CREATE TEXT SEARCH CONFIGURATION watchbill (COPY = simple);
ALTER TEXT SEARCH CONFIGURATION watchbill ALTER MAPPING FOR asciiword, numword WITH watchbill_stem;

-- Splits and folds as SQLite's tokenizer does. PostgreSQL's own parser keeps a path or URL as one word.
-- Letters without case separate words here.
-- SQLite stems no word under three letters, so those that end in s ("ts", "js") get a digit that shields it.
CREATE FUNCTION watchbill_words(source TEXT) RETURNS TEXT LANGUAGE sql IMMUTABLE AS $$
    SELECT regexp_replace(regexp_replace(
        CASE WHEN octet_length(source) = length(source) THEN lower(source)
        ELSE translate(
            lower(normalize(regexp_replace(normalize(source, NFD), '([A-Za-z])[\u0300-\u036f]+', '\1', 'g'), NFC)),
            'ς', 'σ'
        ) END,
        '[^a-z0-9\u00df-\u00f6\u00f8-\u02af\u0386\u0388-\u052f\u1e00-\u1ffc]+', ' ', 'g'
    ), '\m([a-z0-9]?s)\M', '\10', 'g')
$$;

-- Chinese, Japanese and Korean, one character a word, so that any run of them is a phrase.
CREATE FUNCTION watchbill_characters(source TEXT) RETURNS TEXT LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE WHEN octet_length(source) > length(source) THEN array_to_string(string_to_array(
        regexp_replace(source, '[^\u3005\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u4db5\u4e00-\u9fcc\uac00-\ud7a3]+', '', 'g'), NULL
    ), ' ') END
$$;

-- A tsvector holds 1 MB and 256 positions of a word, so a text is indexed in pieces of 240 words.
-- Each also has the first 15 words of the next, for a phrase that crosses the seam.
CREATE FUNCTION watchbill_pieces(spaced TEXT) RETURNS SETOF TSVECTOR LANGUAGE sql STABLE AS $$
    SELECT to_tsvector('watchbill', concat_ws(' ', body, lead(head) OVER (ORDER BY piece)))
    FROM (
        SELECT n / 240 AS piece,
            string_agg(word, ' ' ORDER BY n) AS body,
            string_agg(word, ' ' ORDER BY n) FILTER (WHERE n % 240 < 15) AS head
        FROM unnest(string_to_array(spaced, ' ')) WITH ORDINALITY AS words (word, n)
        WHERE length(word) BETWEEN 1 AND 400
        GROUP BY piece
    ) AS pieces
$$;

-- A thought has rows of its own, so that a search can leave it out.
CREATE TABLE "MemoryIndex" (
    "seq" INTEGER NOT NULL REFERENCES "Memory" ("seq") ON DELETE CASCADE,
    "thought" BOOLEAN NOT NULL,
    "words" TSVECTOR NOT NULL
);
CREATE INDEX "MemoryIndex_seq_idx" ON "MemoryIndex" ("seq");
CREATE INDEX "MemoryIndex_words_idx" ON "MemoryIndex" USING GIN ("words");

CREATE FUNCTION watchbill_index_memory() RETURNS TRIGGER LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM "MemoryIndex" WHERE "seq" = NEW."seq";
    INSERT INTO "MemoryIndex" ("seq", "thought", "words")
    SELECT NEW."seq", thought, watchbill_pieces(spaced)
    FROM (
        VALUES (FALSE, concat_ws(' ', NEW."prompt", NEW."response", NEW."files", NEW."refs")), (TRUE, NEW."thought")
    ) AS parts (thought, source), unnest(ARRAY[watchbill_words(source), watchbill_characters(source)]) AS spaced;
    RETURN NULL;
END
$$;

CREATE TRIGGER "Memory_index" AFTER INSERT OR UPDATE OF "prompt", "thought", "response", "files", "refs" ON "Memory"
FOR EACH ROW EXECUTE FUNCTION watchbill_index_memory();
