/* What a search and an addition cost at 10,000 and at 100,000 items, or reviews of one item:
 * growth FOLDER. One project is grown through the public calls, and timed at each size. */
#include "base/handles.h"
#include "base/json.h"
#include "base/random.h"
#include "common/measure.h"
#include "data/planted.h"

#include <glib/gstdio.h>
#include <stdio.h>

enum { SEARCHES = 1000, ADDITIONS = 300, BATCH = 10000 };

static const size_t sizes[] = {10000, 100000};

typedef struct {
    fire_project *project;
    const Reviews *texts;
    size_t items, reviews; /* Of the catalog, and of the popular item. */
    Random random;
} Shop;

static void ask(const Shop *shop, const char *question, json_t *arguments)
{
    g_autofree char *line = json_to_line(arguments);
    json_decref(arguments);
    fire_error *err = NULL;
    fire_result_free(fire_query(shop->project, question, line, &err));
    exit_on(err);
}

/* One of 20 kinds, in one of 8 colours, by one of 1,000 invented brands. */
static char *name_of(size_t item)
{
    static const char *const kinds[] = {
        "cable",   "tuner", "strap", "stand", "pedal", "capo", "pick", "string", "case",  "amp",
        "adapter", "mixer", "drum",  "reed",  "bow",   "bag",  "mute", "slide",  "bench", "lamp"};
    static const char *const colours[] = {"black", "white", "red",    "blue",
                                          "green", "gold",  "silver", "brown"};
    static const char *const syllables[] = {"ka", "lo", "mi", "ne", "ru",
                                            "sa", "te", "vo", "zi", "bu"};
    uint64_t hash = hash_number(1, item), brand = hash / 160 % 1000;
    return g_strdup_printf("%s%s%s %s %s", syllables[brand / 100], syllables[brand / 10 % 10],
                           syllables[brand % 10], colours[hash % 8], kinds[hash / 8 % 20]);
}

static json_t *next_item(Shop *shop)
{
    g_autofree char *name = name_of(++shop->items);
    return json_pack("{so ss}", "item", json_sprintf("sku-%zu", shop->items), "name", name);
}

static json_t *review_by(Shop *shop, json_t *user)
{
    const Review *like = &shop->texts->rows[random_below(&shop->random, shop->texts->count)];
    return json_pack("{so* ss sf ss}", "user", user, "item", "h1", "rating", like->rating, "text",
                     like->text);
}

static json_t *next_review(Shop *shop)
{
    return review_by(shop, json_sprintf("buyer-%zu", ++shop->reviews));
}

static void grow(Shop *shop, const char *key, json_t *(*next)(Shop *), const size_t *count,
                 size_t size)
{
    while (*count < size) {
        json_t *batch = json_array();
        while (*count < size && json_array_size(batch) < BATCH)
            json_array_append_new(batch, next(shop));
        ask(shop, "add", json_pack("{so}", key, batch));
    }
}

static void list_items(Shop *shop)
{
    ask(shop, "items", json_object());
}

static void search_by_id(Shop *shop)
{
    size_t item = 1 + random_below(&shop->random, shop->items);
    ask(shop, "items", json_pack("{so}", "q", json_sprintf("sku-%zu", item)));
}

static void search_by_words(Shop *shop)
{
    g_autofree char *name = name_of(1 + random_below(&shop->random, shop->items));
    ask(shop, "items", json_pack("{ss}", "q", strchr(name, ' ') + 1));
}

static void search_in_vain(Shop *shop)
{
    ask(shop, "items", json_pack("{ss}", "q", "black harpsichord"));
}

static void add_new(Shop *shop)
{
    ask(shop, "add", json_pack("{s[o]}", "reviews", next_review(shop)));
}

static void add_anonymous(Shop *shop)
{
    ask(shop, "add", json_pack("{s[o]}", "reviews", review_by(shop, NULL)));
}

static void add_replacement(Shop *shop)
{
    json_t *user = json_sprintf("buyer-%zu", 1 + random_below(&shop->random, shop->reviews));
    ask(shop, "add", json_pack("{s[o]}", "reviews", review_by(shop, user)));
}

static const struct {
    const char *name;
    void (*run)(Shop *shop);
    size_t count;
} works[] = {
    {"Items, with no query", list_items, SEARCHES},
    {"A search for an id", search_by_id, SEARCHES},
    {"A search for two words", search_by_words, SEARCHES},
    {"A search that finds nothing", search_in_vain, SEARCHES},
    {"Adding a review of the popular item", add_new, ADDITIONS},
    {"The same, with no user", add_anonymous, ADDITIONS},
    {"The same, in place of an earlier one", add_replacement, ADDITIONS / 10},
};

/* The mean, so that rare rebuilds count; of processor time, so that the disk does not. */
static double milliseconds(Shop *shop, size_t work)
{
    works[work].run(shop);
    double start = processor_seconds();
    for (size_t n = 0; n < works[work].count; n++)
        works[work].run(shop);
    return 1e3 * (processor_seconds() - start) / (double)works[work].count;
}

static fire_project *fit_small(const Planted *planted, const char *folder)
{
    g_autofree char *file = g_build_filename(folder, "growth.csv", NULL);
    g_autofree char *path = g_build_filename(folder, "growth.fire", NULL);
    g_remove(path);
    fire_error *err = NULL;
    if (planted_save(planted, file, &err))
        fire_result_free(fire_fit(path, (const char *[]){file, NULL}, NULL, &err));
    fire_project *project = err ? NULL : fire_open(path, NULL, &err);
    exit_on(err);
    return project;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("Usage: growth FOLDER\n", stderr);
        return 2;
    }
    Plan plan = usual_plan;
    plan.words = 20;
    g_autoptr(Planted) planted = planted_new(&plan, NULL);
    g_autoptr(fire_project) project = fit_small(planted, argv[1]);
    Shop shop = {project, planted->reviews};

    double times[G_N_ELEMENTS(works)][G_N_ELEMENTS(sizes)];
    for (size_t s = 0; s < G_N_ELEMENTS(sizes); s++) {
        grow(&shop, "catalog", next_item, &shop.items, sizes[s]);
        grow(&shop, "reviews", next_review, &shop.reviews, sizes[s]);
        for (size_t w = 0; w < G_N_ELEMENTS(works); w++)
            times[w][s] = milliseconds(&shop, w);
    }
    for (size_t w = 0; w < G_N_ELEMENTS(works); w++)
        printf("%s: %.3f ms at 10,000, %.3f ms at 100,000: %.1f times as much\n", works[w].name,
               times[w][0], times[w][1], times[w][1] / times[w][0]);
    return 0;
}
