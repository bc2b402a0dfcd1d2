#!lua flags=allow-oom
-- Returns members and scores of the index KEYS[1]: all that have the score ARGV[1], and then
-- the next ARGV[3] from there to the score ARGV[2], which may be 'now'. ARGV[4] is REV if
-- that way is down.
local first, last = ARGV[1], ARGV[2]
if last == 'now' then
  local time = redis.call('TIME')
  last = time[1] * 1000 + math.floor(time[2] / 1000)
end
local ties = redis.call('ZRANGE', KEYS[1], first, first, 'BYSCORE', 'WITHSCORES')
local beyond = redis.call('ZRANGE', KEYS[1], '(' .. first, last, 'BYSCORE', 'LIMIT', 0, ARGV[3], 'WITHSCORES', unpack(ARGV, 4))
return {ties, beyond}
