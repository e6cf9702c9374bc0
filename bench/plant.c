/* Writes synthetic reviews with planted reasons. `plant --help` lists the knobs. */
#include "data/planted.h"

#include <stdio.h>

static bool plant(const Plan *plan, const char *path, const char *truth_path, fire_error **err)
{
    g_autoptr(Planted) planted = planted_new(plan, err);
    if (!planted || !planted_save(planted, path, err))
        return false;
    g_autoptr(json_t) truth = truth_path ? planted_truth(planted) : NULL;
    return !truth || json_dump_file(truth, truth_path, JSON_COMPACT) == 0 ||
           fail(err, FIRE_IO, "cannot write %s", truth_path);
}

int main(int argc, char **argv)
{
    Plan plan = usual_plan;
    int reviews = (int)plan.reviews, users = 0, items = (int)plan.items;
    int words = (int)plan.words, seed = (int)plan.seed;
    gboolean five_stars = FALSE, tastes = FALSE;
    g_autofree char *domain = NULL, *truth = NULL;
    const GOptionEntry entries[] = {
        {"domain", 0, 0, G_OPTION_ARG_STRING, &domain, "hotels, restaurants, headphones or courses",
         "NAME"},
        {"reviews", 0, 0, G_OPTION_ARG_INT, &reviews, "Reviews to write", "N"},
        {"users", 0, 0, G_OPTION_ARG_INT, &users, "By default, one for every ten reviews", "N"},
        {"items", 0, 0, G_OPTION_ARG_INT, &items, "Items to review", "N"},
        {"words", 0, 0, G_OPTION_ARG_INT, &words, "Words in an average review", "N"},
        {"effect", 0, 0, G_OPTION_ARG_DOUBLE, &plan.effect, "What a need is worth", "STARS"},
        {"five-stars", 0, 0, G_OPTION_ARG_NONE, &five_stars, "Give nine in ten five stars"},
        {"tastes", 0, 0, G_OPTION_ARG_NONE, &tastes, "Let people choose hotels by taste"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "Seed of everything", "N"},
        {"truth", 0, 0, G_OPTION_ARG_FILENAME, &truth, "Write what was planted, as JSON", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new("REVIEWS.csv");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, NULL) || argc != 2 ||
        MIN(MIN(reviews, users), MIN(items, words)) < 0) {
        g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
        fputs(help, stderr);
        return 2;
    }

    plan = (Plan){.domain = domain ? domain : plan.domain,
                  .reviews = reviews,
                  .items = items,
                  .users = users ? users : (reviews + 9) / 10,
                  .words = words,
                  .effect = plan.effect,
                  .five_stars = five_stars,
                  .tastes = tastes,
                  .seed = seed};
    g_autoptr(fire_error) err = NULL;
    if (plant(&plan, argv[1], truth, &err))
        return 0;
    fprintf(stderr, "plant: %s\n", fire_error_get_message(err));
    return 1;
}
