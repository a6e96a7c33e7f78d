-- Stands in for Disk BASIC: does what RUN"SHOW" would with show.dsk. It knows only the statements
-- that a loading program needs, and refuses any that would harm BASIC or that BASIC would refuse.
local SECTOR, GRANULE, DIRECTORY_TRACK = 256, 9 * 256, 17 * 18 * 256
local PROGRAM_START, BASIC_TOP, MMU = 0x2601, 0x7FFF, 0xFFA0

local function need(condition, message, ...)
  if not condition then error(message:format(...), 0) end
  return condition
end

local function read_granules(disk, granule, last_bytes)
  local parts = {}
  while true do
    need(granule < 68 and #parts < 68, "a file's chain of granules is broken")
    local start = (granule + (granule >= 34 and 2 or 0)) * GRANULE
    granule = disk:byte(DIRECTORY_TRACK + SECTOR + granule + 1)
    local is_last = granule >= 0xC1 and granule <= 0xC9
    local size = is_last and (granule - 0xC1) * SECTOR + last_bytes or GRANULE
    parts[#parts + 1] = disk:sub(start + 1, start + size)
    if is_last then return table.concat(parts) end
  end
end

local function read_file(disk, name, extension, wanted_type, wanted_flag)
  for at = DIRECTORY_TRACK + 2 * SECTOR + 1, DIRECTORY_TRACK + 11 * SECTOR, 32 do
    local found, kind, flag, granule, last_bytes = (">c11BBBI2"):unpack(disk, at)
    if found:byte() == 0xFF then break end
    if found == ("%-8s%s"):format(name, extension) then
      need(kind == wanted_type and flag == wanted_flag, "%s.%s has the wrong type", name, extension)
      return read_granules(disk, granule, last_bytes)
    end
  end
  need(false, "there is no file %s.%s", name, extension)
end

-- BASIC has its variables and stack up to CLEAR's address, its code in the top four blocks, and its
-- wide text screen in block $36. On 128K only four bits of a block's number count.
local function store(basic, address, value)
  need(address > basic.top and address <= BASIC_TOP, "$%04X is not above CLEAR's address", address)
  local block = basic.blocks[address >> 13] | (basic.ram_bytes < 512 * 1024 and 0x30 or 0)
  local usual_address = block - 0x38 << 13 | address & 0x1FFF
  local is_free = block < 0x38 or usual_address > basic.top and usual_address <= BASIC_TOP
  need(is_free and (basic.is_narrow or block ~= 0x36), "block $%02X is BASIC's", block)
  basic.memory:write_u8(address, value)
end

local function poke(basic, address, value)
  need(value <= 255, "POKE's value is %d", value)
  local slot = address - MMU
  if slot < 0 or slot > 3 then return store(basic, address, value) end
  need(slot << 13 > basic.top, "$%04X maps BASIC's own memory away", address)
  basic.blocks[slot] = value & 0x3F
  basic.memory:write_u8(address, value)
end

-- Returns the address for EXEC.
local function loadm(basic, name)
  local bytes, at = read_file(basic.disk, name, "BIN", 2, 0), 1
  while true do
    need(at + 4 <= #bytes, "%s.BIN ends too soon", name)
    local kind, size, address = (">BI2I2"):unpack(bytes, at)
    if kind ~= 0 then return address end
    need(size > 0 and at + 4 + size <= #bytes, "%s.BIN has a broken segment", name)
    for i = 0, size - 1 do store(basic, address + i, bytes:byte(at + 5 + i)) end
    at = at + 5 + size
  end
end

local function number(text)
  return need(tonumber((text:gsub("^&H", "0x"))), "%s is no number", text)
end

-- Returns "EXEC" or "END" if the program stops there.
local function run_line(basic, text)
  if text == "" then return end
  local address, value, rest = text:match("^IF PEEK%(([&%w]+)%)=([&%w]+) THEN (.*)")
  if address then
    return basic.memory:read_u8(number(address)) == number(value) and run_line(basic, rest)
  end
  local word, operand, others = text:match("^(%u*) ?([^:]*):?(.*)")
  local first, second = operand:match("^([&%w]+),([&%w]+)$")
  local quoted = operand:match('^"([^"]*)"$')
  if (word == "EXEC" and basic.entry or word == "END") and operand == "" then return word
  elseif word == "WIDTH" and operand == "32" then basic.is_narrow = true
  elseif word == "POKE" and first then poke(basic, number(first), number(second))
  elseif word == "LOADM" and quoted then basic.entry = loadm(basic, quoted)
  elseif word == "CLEAR" and first then
    basic.top = number(second)
    need(basic.top <= BASIC_TOP and basic.top - number(first) > PROGRAM_START + 0x800,
         "CLEAR leaves BASIC no room")
  else need(word == "PRINT" and quoted, "the stand-in for BASIC cannot run %s", text) end
  return run_line(basic, others)
end

-- Returns the address that EXEC calls, or nothing if the program ends first.
local function run_show(memory, ram_bytes)
  local basic = {disk = assert(io.open("show.dsk", "rb")):read("a"), memory = memory,
                 ram_bytes = ram_bytes, top = BASIC_TOP, blocks = {[0] = 0x38, 0x39, 0x3A, 0x3B}}
  local last = -1
  for line in read_file(basic.disk, "SHOW", "BAS", 0, 0xFF):gmatch("[^\r]+") do
    local label, text = line:match("^(%d+) (.*)")
    need(label and tonumber(label) > last and #line < 250, "SHOW.BAS has a bad line")
    last = tonumber(label)
    local stop = run_line(basic, text)
    if stop then return stop == "EXEC" and basic.entry or nil end
  end
end

-- Calls it on a machine that is as BASIC leaves it: all RAM, the 60 Hz interrupt on, the stack low.
local function exec(memory, address)
  local CALLER, MAILBOX = 0x0200, 0x00F0 -- system.asm waits for an address there
  local code = "\xB7\xFF\xDF" .. "\x86\x35\xB7\xFF\x03" .. "\x10\xCE\x3F\x30" .. (">BI2"):pack(0x7E, address)
  for i = 1, #code do memory:write_u8(CALLER + i - 1, code:byte(i)) end
  memory:write_u8(MAILBOX + 1, CALLER >> 8)
  memory:write_u8(MAILBOX + 2, CALLER & 0xFF)
  memory:write_u8(MAILBOX, 1)
end
