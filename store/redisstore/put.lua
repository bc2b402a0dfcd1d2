-- Compare-and-set on n records, each named once. layout.go describes a value.
--
-- KEYS: the n records, then n each of their due, created and attention indexes.
-- ARGV: the n expected versions ('' for absent), then the n values, then their n creation times
-- (each after a + if the record has a State), then a limit.
-- Reply: for each record 1 if it was written, or else what is stored, or {} if that is over
-- the limit; then the time.
local n = #KEYS / 4
local call = redis.call
local time = call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local stamp = struct.pack('>BI6', 2, now)
local limit = ARGV[3 * n + 1]

-- Redis is slow to print a number, and most writes share a few.
local moments = {}
local function moment(span)
  moments[span] = moments[span] or string.format('%d', now + span - 1)
  return moments[span]
end

local function id(i)
  return string.sub(KEYS[i], #KEYS[n + i] + 1)
end

-- index lists record i by time and by attention. Most updates change neither.
local function index(i, stored)
  local value, created = ARGV[n + i], ARGV[2 * n + i]
  local current = stored and string.byte(stored) == 2
  if created ~= '0' and not (current and string.sub(stored, 28, 35) == string.sub(value, 21, 28)) then
    call('ZADD', KEYS[2 * n + i], created, id(i))
  end
  if string.byte(created) == 43 then
    call('ZADD', KEYS[3 * n + i], created, id(i))
  elseif current and string.sub(stored, 36, 37) ~= '\0\0' then
    -- It had a Group or a State.
    call('ZREM', KEYS[3 * n + i], id(i))
  end
end

-- set makes write i in the place of what is stored, or else if the record is absent, and
-- reports whether it did.
local function set(i, stored)
  local key, value, done = KEYS[i], ARGV[n + i]
  local condition = stored and 'XX' or 'NX'
  local due, ttl = struct.unpack('>I6I6', value, 9)
  if ttl > 0 then
    -- Redis keeps a key through the millisecond that it is given.
    done = call('SET', key, stamp .. value, condition, 'PXAT', moment(ttl))
  else
    done = call('SET', key, stamp .. value, condition)
  end
  if not done then
    return false
  end
  if due > 0 then
    call('ZADD', KEYS[n + i], moment(due), key)
  elseif stored then
    call('ZREM', KEYS[n + i], key)
  end
  index(i, stored)
  return true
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
    reply[i] = set(i) and 1 or refusal(redis.pcall('GETRANGE', KEYS[i], 0, limit))
  else
    read = read + 1
    local stored = found[read]
    if not stored then
      -- A record that has expired has left its entries.
      call('ZREM', KEYS[n + i], KEYS[i])
      call('ZREM', KEYS[2 * n + i], id(i))
      call('ZREM', KEYS[3 * n + i], id(i))
      reply[i] = false
    elseif string.sub(stored, 8, 15) == expect and string.byte(stored) <= 2 then
      reply[i] = set(i, stored) and 1
    else
      reply[i] = refusal(stored)
    end
  end
end
reply[n + 1] = now
return reply
