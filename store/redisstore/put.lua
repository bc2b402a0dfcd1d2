-- Compare-and-set on n records, each named once. layout.go describes a value.
--
-- KEYS: the n records, then their n due indexes.
-- ARGV: the n expected versions ('' for absent), then the n values.
-- Reply: for each record 1 if it was written, or else what is stored; then the time.
local n = #KEYS / 2
local call = redis.call
local time = call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local stamp = struct.pack('>BI6', 1, now)
local reply = call('MGET', unpack(KEYS, 1, n))

-- Redis is slow to print a number, and most writes share a few.
local moments = {}
local function moment(span)
  moments[span] = moments[span] or string.format('%d', now + span - 1)
  return moments[span]
end

for i = 1, n do
  local key, index, stored = KEYS[i], KEYS[n + i], reply[i]
  local expect = ARGV[i]
  if stored and expect ~= '' and string.byte(stored) == 1 and string.sub(stored, 8, 15) == expect
      or not stored and expect == '' then
    local value = ARGV[n + i]
    local due, ttl = struct.unpack('>I6I6', value, 9)
    if due > 0 then
      call('ZADD', index, moment(due), key)
    end
    if ttl > 0 then
      -- Redis keeps a key through the millisecond that it is given.
      call('SET', key, stamp .. value, 'PXAT', moment(ttl))
    else
      call('SET', key, stamp .. value)
    end
    if due == 0 and stored then
      call('ZREM', index, key)
    end
    reply[i] = 1
  elseif not stored then
    -- A record that expired while it was due has left its entry.
    call('ZREM', index, key)
  end
end
reply[n + 1] = now
return reply
