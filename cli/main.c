/* Finds the command, runs it, and turns its error into a message and an exit status. */
#include "cli/arguments.h"
#include "cli/meter.h"
#include "cli/terminal.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>

enum { EXIT_BAD_CALL = 2 };

#define COMMAND(name) extern const Command name##_command;
#include "commands.def"
#undef COMMAND

static const Command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "commands.def"
#undef COMMAND
    NULL,
};

static void show_overview(void (*print)(Style, const char *, ...))
{
    print(PLAIN, "FIRE turns reviews into recommendations, each with one sentence that says why.\n"
                 "\nUsage: fire COMMAND [OPTION...]\n\n");
    for (unsigned use = 1; use < FOR_ALL; use <<= 1)
        for (const Command *const *command = commands; *command; command++)
            if ((*command)->use == use) {
                print(BOLD, "  %-11s", (*command)->name);
                print(PLAIN, "%s\n", (*command)->summary);
            }
    print(PLAIN, "\nStart with `fire demo`. `fire COMMAND --help` has options and examples.\n");
}

static const Command *command_named(const char *name, fire_error **err)
{
    for (const Command *const *command = commands; *command; command++)
        if (g_str_equal((*command)->name, name))
            return *command;
    return fail_null(err, FIRE_BAD_INPUT, "there is no command \"%s\"; see `fire --help`", name);
}

static bool run_command(char **typed, fire_error **err)
{
    const Command *command = command_named(typed[0], err);
    g_auto(GStrv) words = g_strdupv(typed);
    g_autoptr(fire_options) options = fire_options_new();
    if (!command || !arguments_parse(command, &words, options, err))
        return false;

    meter_attach(options);
    Call call = {(const char *const *)words + 1, g_strv_length(words) - 1, options};
    bool ok = command->run(&call, err);
    meter_clear();
    return ok;
}

static bool run(char **typed, fire_error **err)
{
    if (g_str_equal(typed[0], "--version"))
        say(PLAIN, "fire %s\n", fire_version());
    else if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, typed[0]))
        show_overview(say);
    else if (!run_command(typed, err))
        return false;

    if (fflush(stdout) != 0 || ferror(stdout))
        return fail(err, FIRE_IO, "cannot write the results: %s", g_strerror(errno));
    return true;
}

int main(int argc, char **argv)
{
    /* Only the character set: numbers must print with a point everywhere. */
    setlocale(LC_CTYPE, "C.UTF-8");
    /* A write past `ulimit -f` then fails like one to a full disk, and is reported. */
    signal(SIGXFSZ, SIG_IGN);
    if (argc < 2) {
        show_overview(remark);
        return EXIT_BAD_CALL;
    }

    g_autoptr(fire_error) err = NULL;
    if (run(argv + 1, &err))
        return EXIT_SUCCESS;

    remark(RED, "fire: ");
    remark(PLAIN, "%s\n", fire_error_get_message(err));
    fire_error_kind kind = fire_error_get_kind(err);
    return kind == FIRE_BAD_INPUT || kind == FIRE_NOT_FOUND ? EXIT_BAD_CALL : EXIT_FAILURE;
}
