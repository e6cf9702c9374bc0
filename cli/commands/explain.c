#include "cli/command.h"
#include "cli/meter.h"
#include "cli/pairs.h"
#include "cli/show.h"
#include "cli/terminal.h"
#include "project/project.h"
#include "query/questions.h"

static bool explain_one(fire_project *project, const Call *call, fire_error **err)
{
    const char *user = call->count == 3 ? call->arguments[1] : NULL;
    const char *item = call->arguments[call->count - 1];
    g_autoptr(json_t) explanation = ask_explain(project, user, item, call->options, err);
    if (!explanation)
        return false;

    meter_clear();
    if (options_switch(call->options, OPT_JSON)) {
        say_json(explanation);
    } else {
        show_needs(explanation);
        show_explanation(explanation);
    }
    return true;
}

static bool run(const Call *call, fire_error **err)
{
    bool many = options_given(call->options, OPT_PAIRS);
    if (many == (call->count > 1))
        return fail(err, FIRE_BAD_INPUT, "give either [USER] ITEM or --pairs FILE");

    g_autoptr(fire_project) project = fire_open(call->arguments[0], call->options, err);
    if (!project)
        return false;
    return many ? explain_pairs_file(project, call->options, err) : explain_one(project, call, err);
}

const Command explain_command = {
    .name = "explain",
    .arguments = "PROJECT [USER] ITEM",
    .least = 1,
    .most = 3,
    .summary = "Predict what a user will think of an item, and say why",
    .examples = "  fire explain shop.fire u1 h1\n"
                "  fire explain shop.fire h1 --needs \"quiet, good breakfast\"\n"
                "  fire explain shop.fire u1 h1 --versus h2\n"
                "  fire explain shop.fire u1 h1 --what-if breakfast=good\n"
                "  fire explain shop.fire --pairs pairs.csv --json\n",
    .use = FOR_EXPLAIN,
    .run = run,
};
