-- Writes a mark for each frame of the show and, from FIRST_PICTURE on, its lines of MAME's bitmap.
-- Frame 0 is the first picture that the cartridge puts up once it has enabled an interrupt.
local IRQ_SOURCES, VIDEO_MODE, BORDER, VIDEO_START = 0xFF92, 0xFF98, 0xFF9A, 0xFF9D
local GRAPHICS = 0x80
local BITMAP_LAG = 2 -- fields from the write of a picture's address to screen:pixels()

local screen = machine.screens[":screen"]
local memory = machine.devices[":maincpu"].spaces["program"]

for _, port in pairs(machine.ioport.ports) do
  local monitor = port.fields["Monitor Type"]
  if monitor then monitor.user_value = 1 end -- RGB
end

-- MAME's RAM starts out tidy; a real machine's does not.
local ram = emu.item(machine.devices[":ram"].items["0/m_pointer"])
local noise = SEED
for address = 0, ram.count - 1 do
  noise = (noise * 1103515245 + 12345) & 0x7FFFFFFF
  ram:write(address, noise >> 16 & 0xFF)
end

local interrupts_on, frame, idle = false, nil, 0

local function finish(mark)
  stream:write(string.char(mark))
  quit(0)
end

-- Global, or it would be collected.
video_tap = memory:install_write_tap(IRQ_SOURCES, VIDEO_START, "video", guarded(function(address, data)
  if address == IRQ_SOURCES then
    interrupts_on = data ~= 0
  elseif address == VIDEO_START and interrupts_on then
    frame = frame or -BITMAP_LAG
  elseif address == VIDEO_MODE and data & GRAPHICS == 0 then
    finish(MARK_TEXT)
  end
end))

emu.register_frame_done(guarded(function()
  if not frame then
    idle = idle + 1
    if idle > MOST_IDLE_FIELDS then finish(MARK_STUCK) end
    return
  end
  -- pixels() is the bitmap before the last one that changed. A change of border, which is not
  -- recorded, makes that the last field's even while the picture stands still.
  memory:write_u8(BORDER, frame & 1)
  if frame >= 0 then stream:write(string.char(MARK_FRAME)) end
  if frame >= FIRST_PICTURE then
    local pixels = screen:pixels()
    stream:write(pixels:sub(FIRST_LINE * LINE_BYTES + 1, (FIRST_LINE + LINES) * LINE_BYTES))
  end
  frame = frame + 1
  if frame == FRAMES then quit(0) end
end))
