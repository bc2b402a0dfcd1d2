-- The server compresses a body of over 2 KB, as most of a provider's events are.
-- Its default method takes as long as the rest of the write.
DO $$
BEGIN
    EXECUTE 'ALTER TABLE records ALTER body SET COMPRESSION lz4';
EXCEPTION WHEN feature_not_supported OR syntax_error THEN
    NULL; -- the server was built without LZ4, or is older than 14
END
$$;
