/* Writes the demo's invented reviews, and gives what was planted in them. */
#include "data/planted.h"
#include "query/question.h"

static json_t *run(fire_project *project G_GNUC_UNUSED, const json_t *arguments,
                   const fire_options *options, fire_error **err)
{
    Plan plan = usual_plan;
    plan.tastes = true;
    plan.seed = (uint64_t)options_integer(options, OPT_SEED);
    g_autoptr(Planted) planted = planted_new(&plan, err);
    if (!planted || !planted_save(planted, json_text_at(arguments, "output"), err))
        return NULL;
    return json_pack("{sI sI sI so}", "reviews", (json_int_t)plan.reviews, "users",
                     (json_int_t)plan.users, "items", (json_int_t)plan.items, "truth",
                     planted_truth(planted));
}

const Question synthetic_question = {
    "synthetic", run, FOR_SYNTHETIC, {{"output", .required = true}}, NO_PROJECT};
