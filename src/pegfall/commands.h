/* The front command's own subcommands. Each is a main() of its own, and prints. */
#ifndef PEGFALL_COMMANDS_H
#define PEGFALL_COMMANDS_H

/* argv[0] is the subcommand's name. They return the exit status. */
int command_build(int argc, char **argv);
int command_watch(int argc, char **argv);
int command_init(int argc, char **argv);
int command_studio(int argc, char **argv);

#endif
