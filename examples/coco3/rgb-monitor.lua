-- For MAME's -autoboot_script: plugs an RGB monitor into the CoCo 3, in place of a television.
for _, port in pairs(manager.machine.ioport.ports) do
  local monitor = port.fields["Monitor Type"]
  if monitor then monitor.user_value = 1 end
end
