-- Runs the cases of cases.bin through caller.asm, whose symbols are in `at`.
-- For each call, results.bin gets the cycles between the two signals, and then all memory.

local cases, cursor = contents("cases.bin"), 1
local results, started, cycles = io.open("results.bin", "wb"), 0, 0
local CYCLES_A_SECOND, LAST_RAM = 14318181 / 8, 0xfdff

local function now() return machine.time:as_double() * CYCLES_A_SECOND end

local function report()
  results:write(string.pack(">I4", cycles), space:read_range(0, LAST_RAM, 8))
end

-- A case is a count of pieces, and for each an address and bytes to put there.
local function set_up()
  if cursor > #cases then
    results:close()
    os.exit(0)
  end
  local pieces, address, bytes
  pieces, cursor = string.unpack(">I2", cases, cursor)
  for _ = 1, pieces do
    address, bytes, cursor = string.unpack(">I2s2", cases, cursor)
    poke(address, bytes)
  end
end

on_write(at.setUp, set_up)
on_write(at.starts, function() started = now() end)
on_write(at.ends, function() cycles = math.floor(now() - started + 0.5) end)
on_write(at.inspect, report)
