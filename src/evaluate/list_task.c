#include "evaluate/list_task.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "metrics/ranking.h"
#include "rank/item_set.h"

ListTask *list_task_new(const Choices *all, size_t items, unsigned known_parts, Part held_part,
                        size_t most_people, int threads, fire_error **err)
{
    g_autoptr(ListTask) task = g_new(ListTask, 1);
    *task = (ListTask){choices_select(all, ROWS_IN(known_parts), err), .items = items,
                       try_new(bool, items, err), threads};
    if (!task->known || !task->is_candidate)
        return NULL;
    task->held = choices_held_out(all, ROWS_IN(PART_BIT(held_part)), task->known, items, err);
    if (!task->held)
        return NULL;
    task->people = choices_sample_people(task->held, most_people);
    for (size_t c = 0; c < choices_count(task->known); c++)
        task->is_candidate[task->known->rows[c].item] = true;
    return g_steal_pointer(&task);
}

void list_task_free(ListTask *task)
{
    if (!task)
        return;
    choices_free(task->known);
    choices_free(task->held);
    g_clear_pointer(&task->people, g_array_unref);
    g_free(task->is_candidate);
    g_free(task);
}

bool list_request_allows(const void *request, uint32_t item)
{
    const ListRequest *own = request;
    return item < own->task->items && own->task->is_candidate[item] &&
           item_set_lacks(own->seen, item);
}

typedef struct {
    const ListTask *task;
    ListMaker *make;
    const void *system;
    JudgedList *lists;
} ListRun;

static void judge(JudgedList *list, const TopItems *best, History held)
{
    g_autoptr(ItemSet) wanted = item_set_of(held);
    bool hits[LIST_LENGTH] = {false};
    for (; list->length < best->count; list->length++) {
        list->items[list->length] = best->rows[list->length].item;
        hits[list->length] = !item_set_lacks(wanted, list->items[list->length]);
        list->recall += hits[list->length] / (double)held.count;
    }
    list->ndcg = ranking_ndcg(hits, LIST_LENGTH, held.count);
    list->hit = ranking_hit(hits, LIST_LENGTH);
}

static void make_list(void *context, size_t place, size_t end G_GNUC_UNUSED,
                      int worker G_GNUC_UNUSED)
{
    const ListRun *run = context;
    uint32_t person = g_array_index(run->task->people, uint32_t, place);
    History history = choices_of(run->task->known, person);
    g_autoptr(ItemSet) seen = item_set_of(history);
    ScoredItem rows[LIST_LENGTH];
    ListRequest request = {run->task, person, history, seen, {rows, LIST_LENGTH}};
    if (run->make(run->system, &request, &run->lists[place].error))
        judge(&run->lists[place], &request.best, choices_of(run->task->held, person));
}

JudgedList *list_task_run(const ListTask *task, ListMaker *make, const void *system,
                          fire_error **err)
{
    g_autofree JudgedList *lists = try_new(JudgedList, task->people->len, err);
    if (!lists)
        return NULL;
    parallel_for(task->threads, task->people->len, 1, make_list,
                 &(ListRun){task, make, system, lists});
    bool ok = true;
    for (size_t p = 0; p < task->people->len; p++)
        ok &= !lists[p].error || error_propagate(err, lists[p].error);
    return ok ? g_steal_pointer(&lists) : NULL;
}
