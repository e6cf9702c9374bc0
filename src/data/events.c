#include "data/events.h"

#include "base/memory.h"

Events *events_new(void)
{
    Events *events = g_new0(Events, 1);
    events->users = string_table_new();
    events->items = string_table_new();
    return events;
}

void events_free(Events *events)
{
    if (!events)
        return;
    g_free(events->rows);
    string_table_free(events->users);
    string_table_free(events->items);
    g_free(events);
}

bool events_add(Events *events, const Event *event, const char *user, const char *item,
                fire_error **err)
{
    if (!try_reserve(events->rows, &events->capacity, events->count + 1, err))
        return false;

    Event *row = &events->rows[events->count++];
    *row = *event;
    row->user = string_table_add(events->users, user);
    row->item = string_table_add(events->items, item);
    return true;
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Replaces *ids by those that are marked in `numbers`, in order, and sets each one's new number. */
static bool renumber(StringTable **ids, uint32_t *numbers, fire_error **err)
{
    size_t count = 0;
    g_autofree const char **texts = try_new(const char *, string_table_count(*ids), err);
    if (!texts)
        return false;
    for (uint32_t old = 0; old < string_table_count(*ids); old++)
        if (numbers[old])
            texts[count++] = string_table_text(*ids, old);
    qsort(texts, count, sizeof *texts, compare_texts);

    g_autoptr(StringTable) unsorted = *ids;
    *ids = string_table_new();
    for (size_t t = 0; t < count; t++)
        numbers[string_table_find(unsorted, texts[t])] = string_table_add(*ids, texts[t]);
    return true;
}

static bool renumber_ids(Events *events, fire_error **err)
{
    g_autofree uint32_t *users = try_new(uint32_t, string_table_count(events->users), err);
    g_autofree uint32_t *items = try_new(uint32_t, string_table_count(events->items), err);
    if (!users || !items)
        return false;
    for (size_t e = 0; e < events->count; e++)
        users[events->rows[e].user] = items[events->rows[e].item] = true;
    if (!renumber(&events->users, users, err) || !renumber(&events->items, items, err))
        return false;
    for (size_t e = 0; e < events->count; e++) {
        events->rows[e].user = users[events->rows[e].user];
        events->rows[e].item = items[events->rows[e].item];
    }
    return true;
}

static int compare_events(const void *left, const void *right)
{
    const Event *a = left, *b = right;
    if (a->user != b->user)
        return a->user < b->user ? -1 : 1;
    if (a->item != b->item)
        return a->item < b->item ? -1 : 1;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return a->kind - b->kind;
}

bool events_sort(Events *events, fire_error **err)
{
    if (!renumber_ids(events, err))
        return false;
    if (!events->count)
        return true;
    qsort(events->rows, events->count, sizeof *events->rows, compare_events);

    Event *last = events->rows;
    for (size_t e = 1; e < events->count; e++)
        if (compare_events(last, &events->rows[e]) == 0)
            last->live |= events->rows[e].live;
        else
            *++last = events->rows[e];
    events->count = (size_t)(last - events->rows) + 1;
    return true;
}

const char *event_kind_name(EventKind kind)
{
    static const char *const names[] = {"view", "cart", "purchase"};
    return names[kind];
}
