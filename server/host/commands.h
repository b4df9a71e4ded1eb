/* The subcommands of rensa-server. `argv[0]` is the subcommand's own name, and each returns the
 * program's exit status. They find the data folder as the server does. */
#pragma once

#define DEFAULT_DATA_NAME "server" /* for path_for_user, with FOLDER_DATA */
#define KEY_FILE "key.pem"         /* in the data folder; a backup takes it along */

int export_command(int argc, char **argv);
int backup_command(int argc, char **argv);
int admin_command(int argc, char **argv);
