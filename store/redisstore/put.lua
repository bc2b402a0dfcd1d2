-- Compare-and-set on n records, each named once. layout.go describes a value.
--
-- KEYS: the n records, then their n due indexes.
-- ARGV: the n expected versions ('' for absent), then the n values, then a limit.
-- Reply: for each record 1 if it was written, or else what is stored, or {} if that is over
-- the limit; then the time.
local n = #KEYS / 2
local call = redis.call
local time = call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local stamp = struct.pack('>BI6', 1, now)
local limit = ARGV[2 * n + 1]

-- Redis is slow to print a number, and most writes share a few.
local moments = {}
local function moment(span)
  moments[span] = moments[span] or string.format('%d', now + span - 1)
  return moments[span]
end

-- set makes write i if the record is absent (NX) or there (XX), and reports whether it did.
local function set(i, condition)
  local key, value, done = KEYS[i], ARGV[n + i]
  local due, ttl = struct.unpack('>I6I6', value, 9)
  if ttl > 0 then
    -- Redis keeps a key through the millisecond that it is given.
    done = call('SET', key, stamp .. value, condition, 'PXAT', moment(ttl))
  else
    done = call('SET', key, stamp .. value, condition)
  end
  if done and due > 0 then
    call('ZADD', KEYS[n + i], moment(due), key)
  elseif done and condition == 'XX' then
    call('ZREM', KEYS[n + i], key)
  end
  return done
end

local function refusal(stored)
  if type(stored) ~= 'string' then
    return '' -- the key has another type
  end
  return #stored > tonumber(limit) and {} or stored
end

-- A create may meet a large response, which it does not load whole.
local updated = {}
for i = 1, n do
  if ARGV[i] ~= '' then
    updated[#updated + 1] = KEYS[i]
  end
end
local found, read = #updated > 0 and call('MGET', unpack(updated)), 0

local reply = {}
for i = 1, n do
  local expect = ARGV[i]
  if expect == '' then
    reply[i] = set(i, 'NX') and 1 or refusal(redis.pcall('GETRANGE', KEYS[i], 0, limit))
  else
    read = read + 1
    local stored = found[read]
    if not stored then
      -- A record that expired while it was due has left its entry.
      call('ZREM', KEYS[n + i], KEYS[i])
      reply[i] = false
    elseif string.byte(stored) == 1 and string.sub(stored, 8, 15) == expect then
      reply[i] = set(i, 'XX') and 1
    else
      reply[i] = refusal(stored)
    end
  end
end
reply[n + 1] = now
return reply
