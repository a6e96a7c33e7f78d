-- Streams each frame as its line count (two bytes; 0 for a hang) and then, from FIRST_PICTURE on,
-- the last writes to the six sound registers, and the window's rows as the TIA holds them:
-- ROW_CELLS cells of two bytes.
--
-- MAME's screen blends each frame with the one before and is not locked to VSYNC. So this reads
-- the TIA's own finished bitmap, through the save-state registry, whenever VSYNC is turned off.
local CYCLES_PER_LINE, VSYNC_ON, AUDC0, AUDV1 = 76, 2, 0x15, 0x1A
local cpu, tia = machine.devices[":maincpu"], machine.devices[":tia_video"]
local function item(device, name) return emu.item(device.items["0/" .. name]) end
local bitmaps = {[0] = item(tia, "helper[0]"), item(tia, "helper[1]")}
local drawing, frame_start = item(tia, "current_bitmap"), item(tia, "frame_cycles")
local clock, space = item(cpu, "m_unscaled_clock"):read(0), cpu.spaces.program

for _, bank in pairs(machine.memory.banks) do bank.entry = BANK end
for i, value in ipairs(RAM) do space:write_u8(RAM_START + i - 1, value) end
for name, value in pairs(REGISTERS) do cpu.state[name].value = value end

local function write_window(top)
  local bitmap, row_bytes = bitmaps[1 - drawing:read(0)], 2 * ROW_CELLS
  top = top % LINES
  local rows = math.min(HEIGHT, LINES - top)
  stream:write(bitmap:read_block(top * row_bytes, rows * row_bytes))
  if rows < HEIGHT then stream:write(bitmap:read_block(0, (HEIGHT - rows) * row_bytes)) end
end

local sound = {0, 0, 0, 0, 0, 0}
local function on_sound(address, data) sound[(address & 0x3f) - AUDC0 + 1] = data end

local done, syncing, idle_fields, last_line, top = 0, false, 0
local on_vsync = guarded(function(_, data)
  local ended = syncing and data & VSYNC_ON == 0
  syncing = data & VSYNC_ON ~= 0
  if not ended then return end
  local line = math.floor(machine.time:as_double() * clock + 0.5) // CYCLES_PER_LINE
  if last_line then
    stream:write(string.pack("=I2", math.max(1, line - last_line)))
    if done >= FIRST_PICTURE then
      stream:write(string.char(table.unpack(sound)))
      write_window(top)
    end
    done = done + 1
    if done == FRAMES then quit(0) end
  end
  last_line, idle_fields = line, 0
  top = line - frame_start:read(0) // CYCLES_PER_LINE + FIRST_LINE
end)

-- Taps for each mirror of those registers, so that no other write costs a call. They are global,
-- because a tap stops working once it has been garbage-collected.
taps = {}
for address = 0, 0xfff, 0x40 do
  if address & 0x80 == 0 then
    taps[address] = space:install_write_tap(address, address, "vsync", on_vsync)
    taps[address + AUDC0] =
      space:install_write_tap(address + AUDC0, address + AUDV1, "sound", on_sound)
  end
end

emu.register_frame_done(guarded(function()
  idle_fields = idle_fields + 1
  if idle_fields > MOST_IDLE_FIELDS then
    stream:write(string.pack("=I2", 0))
    quit(0)
  end
end))
