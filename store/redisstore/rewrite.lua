#!lua
-- Replaces the content of the record KEYS[1], and keeps its version and its times. layout.go
-- describes a value.
--
-- KEYS: the record, and its created and attention indexes.
-- ARGV: the version and the content that it must have, its new content, its ID, and its
-- creation time (after a + if it has a State).
local stored = redis.call('GET', KEYS[1])
if not stored or string.sub(stored, 8, 15) ~= ARGV[1] or string.sub(stored, 28) ~= ARGV[2] then
  return 0
end
redis.call('SET', KEYS[1], '\2' .. string.sub(stored, 2, 27) .. ARGV[3], 'KEEPTTL')
local id, created = ARGV[4], ARGV[5]
if created ~= '0' then
  redis.call('ZADD', KEYS[2], created, id)
end
if string.byte(created) == 43 then
  redis.call('ZADD', KEYS[3], created, id)
else
  redis.call('ZREM', KEYS[3], id)
end
return 1
