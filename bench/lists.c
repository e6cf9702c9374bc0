/* What a list of ten costs, with its JSON text: lists PROJECT... Each project's users are asked for
 * in turn through the public call, first by one thread and then by two. */
#include "base/handles.h"
#include "base/json.h"
#include "base/parallel.h"
#include "base/random.h"
#include "common/measure.h"
#include "project/view.h"

#include <stdio.h>

enum { LISTS = 3000, THREADS = 2 };

typedef struct {
    fire_project *project;
    GStrv users;
    size_t user_count;
    bool brief;
    double seconds[LISTS];
} Storefront;

static void ask(fire_project *project, const char *question, json_t *arguments)
{
    g_autofree char *line = json_to_line(arguments);
    json_decref(arguments);
    fire_error *err = NULL;
    g_autoptr(fire_result) result = fire_query(project, question, line, &err);
    exit_on(err);
    fire_result_get_json(result);
}

static void ask_for_lists(void *context, size_t begin, size_t end, int worker G_GNUC_UNUSED)
{
    Storefront *shop = context;
    for (size_t list = begin; list < end; list++) {
        const char *user = shop->users[hash_number(1, list) % shop->user_count];
        double start = wall_seconds();
        ask(shop->project, "recommend", json_pack("{ss sb}", "user", user, "brief", shop->brief));
        shop->seconds[list] = wall_seconds() - start;
    }
}

static void measure(Storefront *shop, bool brief)
{
    shop->brief = brief;
    ask_for_lists(shop, 0, LISTS / 10, 0);
    double start = processor_seconds();
    ask_for_lists(shop, 0, LISTS, 0);
    double each = (processor_seconds() - start) / LISTS;
    start = wall_seconds();
    parallel_for(THREADS, LISTS, 1, ask_for_lists, shop);
    printf("  %s: %.3f ms of processor time; %.0f a second on %d threads, 99%% within %.1f ms\n",
           brief ? "Brief" : "Explained", 1e3 * each, LISTS / (wall_seconds() - start), THREADS,
           1e3 * quantile(shop->seconds, LISTS, 0.99));
}

static GStrv users_of(fire_project *project)
{
    fire_error *err = NULL;
    g_autoptr(View) view = view_open(project, &err);
    GStrv users = view ? view_all_users(view, &err) : NULL;
    exit_on(err);
    return users;
}

int main(int argc, char **argv)
{
    for (int a = 1; a < argc; a++) {
        fire_error *err = NULL;
        g_autoptr(fire_project) project = fire_open(argv[a], NULL, &err);
        exit_on(err);
        g_auto(GStrv) users = users_of(project);
        Storefront shop = {project, users, g_strv_length(users)};
        g_autofree char *name = g_path_get_basename(argv[a]);
        double start = processor_seconds();
        ask_for_lists(&shop, 0, 1, 0);
        printf("%s: the first list, which loads the ranker, takes %.2f s\n", name,
               processor_seconds() - start);
        measure(&shop, false);
        measure(&shop, true);
    }
    return 0;
}
