#include "evaluate/outputs/output_lists.h"

#include "base/progress.h"

/* In the numbering of choices_gather: reviewers, then those who have only events. */
static StringTable *ids_of_people(const RankData *data)
{
    StringTable *people = string_table_new();
    const StringTable *sources[] = {data->source.corpus.reviews->users, data->source.events->users};
    for (size_t s = 0; s < G_N_ELEMENTS(sources); s++)
        for (uint32_t user = 0; user < string_table_count(sources[s]); user++)
            string_table_add(people, string_table_text(sources[s], user));
    return people;
}

static bool all_have_a_list(const GPtrArray *outputs, const char *user)
{
    for (size_t o = 0; o < outputs->len; o++) {
        const Output *output = outputs->pdata[o];
        if (output->lists && !g_hash_table_contains(output->lists, user))
            return false;
    }
    return true;
}

bool output_lists_keep_people(const GPtrArray *outputs, const RankData *data, ListTask *task,
                              fire_error **err)
{
    g_autoptr(StringTable) ids = ids_of_people(data);
    uint32_t *people = (uint32_t *)task->people->data;
    guint asked = task->people->len, kept = 0;
    for (size_t p = 0; p < asked; p++)
        if (all_have_a_list(outputs, string_table_text(ids, people[p])))
            people[kept++] = people[p];
    g_array_set_size(task->people, kept);
    if (kept == 0 && asked > 0)
        return fail(err, FIRE_BAD_INPUT,
                    "the lists are for none of the %u users whose test rows would judge them",
                    asked);
    if (kept < asked)
        progress_warn(data->source.options,
                      "the lists cover %u of %u users; every system is scored on those", kept,
                      asked);
    return true;
}

typedef struct {
    const Output *output;
    const StringTable *people, *items;
} GivenLists;

static bool is_listed(const TopItems *best, uint32_t item)
{
    for (size_t place = 0; place < best->count; place++)
        if (best->rows[place].item == item)
            return true;
    return false;
}

static bool list_as_given(const void *system, ListRequest *request, fire_error **err G_GNUC_UNUSED)
{
    const GivenLists *given = system;
    const GArray *list = g_hash_table_lookup(given->output->lists,
                                             string_table_text(given->people, request->person));
    TopItems *best = &request->best;
    for (size_t l = 0; l < list->len && best->count < best->most; l++) {
        uint32_t listed = g_array_index(list, ListedItem, l).item;
        uint32_t item =
            string_table_find(given->items, string_table_text(given->output->listed_items, listed));
        if (list_request_allows(request, item) && !is_listed(best, item))
            best->rows[best->count++] = (ScoredItem){.item = item};
    }
    return true;
}

JudgedList *output_lists_judge(const Output *output, const RankData *data, const ListTask *task,
                               fire_error **err)
{
    g_autoptr(StringTable) people = ids_of_people(data);
    return list_task_run(task, list_as_given, &(GivenLists){output, people, data->items}, err);
}
