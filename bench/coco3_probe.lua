-- Logs what a CoCo 3 cartridge does, as lines of "cycle kind value", for FIELDS fields of its show.
-- READY is the address of the player's `ready`.
local CLOCK = 14318181 / 8
local IRQ_SOURCES, FIRQ_SOURCES, VIDEO_START, DAC = 0xFF92, 0xFF93, 0xFF9D, 0xFF20
local machine = manager.machine
local memory = machine.devices[":maincpu"].spaces["program"]
local out, fields, showing = io.open("log.txt", "w"), 0, false

local function log(kind, value)
  out:write(("%d %s %d\n"):format(math.floor(machine.time:as_double() * CLOCK + 0.5), kind, value))
end

local function on_write(address, kind)
  return memory:install_write_tap(address, address, kind, function(_, data)
    if showing then log(kind, data) end
  end)
end

taps = { -- global, or they would be collected
  memory:install_write_tap(IRQ_SOURCES, IRQ_SOURCES, "start", function(_, data)
    showing = data ~= 0
  end),
  memory:install_read_tap(IRQ_SOURCES, IRQ_SOURCES, "field", function()
    log("field", 0)
    fields = fields + 1
    if fields > FIELDS + 1 then
      out:close()
      os.exit(0) -- MAME 0.251 often crashes in its own shutdown
    end
  end),
  memory:install_read_tap(FIRQ_SOURCES, FIRQ_SOURCES, "tick", function() log("tick", 0) end),
  on_write(READY, "ready"),
  on_write(VIDEO_START, "flip"),
  on_write(DAC, "dac"),
}
