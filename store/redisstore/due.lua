#!lua flags=allow-oom
-- Returns the keys and scores of the due index KEYS[1] that are due now, or ever if
-- ARGV[3] is true: all at the time ARGV[1], and the first ARGV[2] after it.
local time = redis.call('TIME')
local last = ARGV[3] == 'true' and '+inf' or time[1] * 1000 + math.floor(time[2] / 1000)
local entries = redis.call('ZRANGE', KEYS[1], '(' .. ARGV[1], last, 'BYSCORE', 'LIMIT', 0, ARGV[2], 'WITHSCORES')
for _, field in ipairs(redis.call('ZRANGE', KEYS[1], ARGV[1], ARGV[1], 'BYSCORE', 'WITHSCORES')) do
  entries[#entries + 1] = field
end
return entries
