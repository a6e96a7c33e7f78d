-- Writes a mark for each frame of the show and, from FIRST_PICTURE on, its lines of MAME's bitmap:
-- 2 * WIDTH cells of four bytes each.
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
  elseif address == BORDER and frame then
    return frame & 1
  end
end))

-- Releases differ in the bitmap's width and in the picture's first line, so both are found out.
-- The lines above the picture are those that are all border in two fields with different borders.
local function first_line(one, other, line_bytes)
  local function is_border(bitmap, line)
    return bitmap:sub(line * line_bytes + 1, (line + 1) * line_bytes) == bitmap:sub(1, line_bytes)
  end
  for line = 1, #one // line_bytes - LINES do
    if not (is_border(one, line) and is_border(other, line)) then return line end
  end
  return (#one // line_bytes - LINES) // 2 -- the cartridge shows nothing but border
end

local top, first_bitmap

local function write_frame(number, bitmap, width)
  stream:write(string.char(MARK_FRAME))
  if number >= FIRST_PICTURE then
    local cells = math.min(width, 2 * WIDTH) -- 0.251 leaves out half of the last pixel
    local padding = ("\0"):rep(4 * (2 * WIDTH - cells))
    for line = top, top + LINES - 1 do
      stream:write(bitmap:sub(4 * line * width + 1, 4 * (line * width + cells)), padding)
    end
  end
  if number == FRAMES - 1 then quit(0) end
end

local function load_disk()
  local ok, result = pcall(run_show, memory, ram.count)
  if not ok then
    stream:write(string.char(MARK_REFUSED), ("s1"):pack(result:sub(1, 200)))
    quit(0)
  elseif result then
    exec(memory, result)
  else
    finish(MARK_TEXT)
  end
end

emu.register_frame_done(guarded(function()
  if not frame then
    if IS_DISK and idle == 1 then load_disk() end
    idle = idle + 1
    if idle > MOST_IDLE_FIELDS then finish(MARK_STUCK) end
    return
  end
  -- pixels() is the bitmap before the last one that changed. A change of border, which is not
  -- recorded, makes that the last field's even while the picture stands still.
  memory:write_u8(BORDER, frame & 1)
  if frame == 0 then
    first_bitmap = screen:pixels()
  elseif frame == 1 then
    local bitmap, width = screen:pixels()
    top = first_line(first_bitmap, bitmap, 4 * width)
    write_frame(0, first_bitmap, width)
    write_frame(1, bitmap, width)
  elseif frame >= FIRST_PICTURE and frame > 1 then
    write_frame(frame, screen:pixels())
  elseif frame > 1 then
    write_frame(frame)
  end
  frame = frame + 1
end))
