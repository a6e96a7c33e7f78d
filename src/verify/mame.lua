-- What every recording script starts with.
local machine = manager.machine
local stream = assert(io.open("/dev/fd/3", "wb"))

-- After an autoboot script MAME 0.251 often crashes in its own shutdown, so that is skipped.
local function quit(status)
  stream:flush()
  os.exit(status)
end

-- Newer releases have a notifier, which lasts only as long as its result is kept.
local on_stop = emu.add_machine_stop_notifier or emu.register_stop
stop_subscription = on_stop(function() quit(0) end)

-- MAME logs an error in a callback and runs on; this ends the run instead.
local function guarded(callback)
  return function(...)
    local ok, problem = pcall(callback, ...)
    if not ok then
      print(problem)
      quit(1)
    end
  end
end
