/* What a list of ten costs, with its JSON text: lists PROJECT ARGUMENTS... For each JSON object of
 * arguments, random users are asked for through the public call, by one thread and then by two. */
#include "base/handles.h"
#include "base/json.h"
#include "base/parallel.h"
#include "base/random.h"
#include "common/measure.h"
#include "project/view.h"

#include <stdio.h>

enum { MOST_LISTS = 3000, WARMING_LISTS = 100, THREADS = 2 };
static const double MOST_SECONDS = 3;

typedef struct {
    fire_project *project;
    GStrv users;
    size_t user_count;
    const char *arguments;
    uint64_t seed;
    double seconds[MOST_LISTS];
} Storefront;

static void ask(const Storefront *shop, const char *user)
{
    g_autoptr(json_t) arguments = json_loads(shop->arguments, 0, NULL);
    json_object_set_new(arguments, "user", json_string(user));
    g_autofree char *line = json_to_line(arguments);
    fire_error *err = NULL;
    g_autoptr(fire_result) result = fire_query(shop->project, "recommend", line, &err);
    exit_on(err);
}

static void ask_for_lists(void *context, size_t begin, size_t end, int worker G_GNUC_UNUSED)
{
    Storefront *shop = context;
    for (size_t list = begin; list < end; list++) {
        double start = wall_seconds();
        ask(shop, shop->users[hash_number(shop->seed, list) % shop->user_count]);
        shop->seconds[list] = wall_seconds() - start;
    }
}

/* Each run draws other users. */
static double processor_seconds_each(Storefront *shop, size_t lists)
{
    double start = processor_seconds();
    ask_for_lists(shop, 0, lists, 0);
    shop->seed++;
    return (processor_seconds() - start) / (double)lists;
}

static void measure(Storefront *shop)
{
    size_t lists = (size_t)(MOST_SECONDS / processor_seconds_each(shop, WARMING_LISTS));
    lists = CLAMP(lists, WARMING_LISTS, MOST_LISTS);
    double each = processor_seconds_each(shop, lists), start = wall_seconds();
    parallel_for(THREADS, lists, 1, ask_for_lists, shop);
    printf("  %s: %.3f ms of processor time; %.0f a second on %d threads, 99%% within %.1f ms\n",
           shop->arguments, 1e3 * each, (double)lists / (wall_seconds() - start), THREADS,
           1e3 * quantile(shop->seconds, lists, 0.99));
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
    fire_error *err = NULL;
    g_autoptr(fire_project) project = fire_open(argv[1], NULL, &err);
    exit_on(err);
    g_auto(GStrv) users = users_of(project);
    Storefront shop = {project, users, g_strv_length(users), "{}"};
    g_autofree char *name = g_path_get_basename(argv[1]);
    printf("%s: the first list, which loads the ranker, takes %.2f s\n", name,
           processor_seconds_each(&shop, 1));
    for (int a = 2; a < argc; a++) {
        shop.arguments = argv[a];
        measure(&shop);
    }
    return 0;
}
