#include "rank/choices.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/row_index.h"

enum { MOST_SAMPLED_TIMES = 100 * 1000 };

static int64_t time_of(int64_t time, bool live)
{
    return !time && live ? JUST_NOW : time;
}

Choice choice_of_review(const Review *review, uint32_t item)
{
    static const PastAction actions[SENTIMENTS] = {PAST_DISLIKED, PAST_REVIEWED, PAST_LIKED};
    return (Choice){time_of(review->time, review->live), item,
                    actions[sentiment_of(review->rating)], review->part};
}

Choice choice_of_event(const Event *event, uint32_t item)
{
    static const PastAction actions[EVENT_KINDS] = {PAST_VIEWED, PAST_CARTED, PAST_BOUGHT};
    return (Choice){time_of(event->time, event->live), item, actions[event->kind], event->part};
}

float choice_strength(const Choice *choice)
{
    return choice->action == PAST_VIEWED ? 0.4f : choice->action == PAST_CARTED ? 0.7f : 1;
}

static int by_item(const void *left, const void *right)
{
    const Choice *a = left, *b = right;
    return (a->item > b->item) - (a->item < b->item);
}

static int by_time(const void *left, const void *right)
{
    const Choice *a = left, *b = right;
    return a->time == b->time ? by_item(a, b) : a->time < b->time ? -1 : 1;
}

size_t history_merge(Choice *choices, size_t count)
{
    if (count < 2)
        return count;
    qsort(choices, count, sizeof *choices, by_item);
    Choice *last = choices;
    for (const Choice *next = choices + 1; next < choices + count; next++) {
        if (next->item != last->item)
            *++last = *next;
        last->time = MAX(last->time, next->time);
        last->action = MAX(last->action, next->action);
    }
    count = (size_t)(last - choices) + 1;
    qsort(choices, count, sizeof *choices, by_time);
    return count;
}

void choices_free(Choices *choices)
{
    if (!choices)
        return;
    g_free(choices->rows);
    g_free(choices->first);
    g_free(choices);
}

static Choices *choices_new(size_t people, size_t rows, fire_error **err)
{
    g_autoptr(Choices) choices = g_new(Choices, 1);
    *choices = (Choices){try_new(Choice, rows, err), try_new(uint32_t, people + 1, err), people};
    return choices->rows && choices->first ? g_steal_pointer(&choices) : NULL;
}

/* Gathering */

/* The number in `to` of each text of `from`, for g_free. */
static uint32_t *renumber(const StringTable *from, StringTable *to, fire_error **err)
{
    uint32_t *numbers = try_new(uint32_t, string_table_count(from), err);
    for (size_t n = 0; numbers && n < string_table_count(from); n++)
        numbers[n] = string_table_add(to, string_table_text(from, n));
    return numbers;
}

/* The person of each review and then of each event, for g_free. */
static uint32_t *number_people(const Reviews *reviews, const Events *events, size_t *count,
                               fire_error **err)
{
    g_autofree uint32_t *of_user = try_new(uint32_t, string_table_count(events->users), err);
    uint32_t *people = of_user ? try_new(uint32_t, reviews->count + events->count, err) : NULL;
    if (!people)
        return NULL;
    *count = string_table_count(reviews->users);
    for (size_t u = 0; u < string_table_count(events->users); u++) {
        uint32_t reviewer = string_table_find(reviews->users, string_table_text(events->users, u));
        of_user[u] = reviewer == NO_STRING ? (*count)++ : reviewer;
    }
    for (size_t r = 0; r < reviews->count; r++)
        people[r] = reviews->rows[r].user == NO_STRING ? (*count)++ : reviews->rows[r].user;
    for (size_t e = 0; e < events->count; e++)
        people[reviews->count + e] = of_user[events->rows[e].user];
    return people;
}

static uint32_t person_of_row(const void *people, size_t row)
{
    return ((const uint32_t *)people)[row];
}

Choices *choices_gather(const Reviews *reviews, const Events *events, StringTable *items,
                        fire_error **err)
{
    size_t count = 0, rows = reviews->count + events->count;
    g_autofree uint32_t *reviewed = renumber(reviews->items, items, err);
    g_autofree uint32_t *of_event = renumber(events->items, items, err);
    g_autofree uint32_t *people = number_people(reviews, events, &count, err);
    g_auto(RowIndex) index = {0};
    if (!reviewed || !of_event || !people ||
        !row_index_build(&index, rows, count, person_of_row, people, err))
        return NULL;
    Choices *choices = choices_new(count, rows, err);
    if (!choices)
        return NULL;

    memcpy(choices->first, index.first, (count + 1) * sizeof *index.first);
    for (size_t r = 0; r < rows; r++) {
        size_t row = index.rows[r];
        if (row < reviews->count) {
            const Review *review = &reviews->rows[row];
            choices->rows[r] = choice_of_review(review, reviewed[review->item]);
        } else {
            const Event *event = &events->rows[row - reviews->count];
            choices->rows[r] = choice_of_event(event, of_event[event->item]);
        }
    }
    return choices;
}

/* Selecting */

static size_t select_history(History all, RowSelection selection, Choice *selected)
{
    size_t count = 0;
    for (size_t c = 0; c < all.count; c++)
        if (selection_has(selection, &all.rows[c]))
            selected[count++] = all.rows[c];
    return history_merge(selected, count);
}

Choices *choices_select(const Choices *all, RowSelection selection, fire_error **err)
{
    Choices *selected = choices_new(all->people, choices_count(all), err);
    for (size_t p = 0; selected && p < all->people; p++)
        selected->first[p + 1] =
            selected->first[p] +
            select_history(choices_of(all, p), selection, selected->rows + selected->first[p]);
    return selected;
}

Choices *choices_held_out(const Choices *all, RowSelection within, const Choices *known,
                          size_t items, fire_error **err)
{
    /* For each item, 1 more than a person who is known to have chosen it; 0 if nobody is. */
    g_autofree uint32_t *chooser = try_new(uint32_t, items, err);
    Choices *held = chooser ? choices_new(all->people, choices_count(all), err) : NULL;
    if (!held)
        return NULL;
    for (size_t c = 0; c < choices_count(known); c++)
        chooser[known->rows[c].item] = UINT32_MAX;

    for (uint32_t p = 0, end = 0; p < all->people; held->first[++p] = end) {
        History past = choices_of(known, p);
        for (size_t c = 0; c < past.count; c++)
            chooser[past.rows[c].item] = p + 1;
        const Choice *rows = held->rows + end;
        size_t count =
            past.count ? select_history(choices_of(all, p), within, held->rows + end) : 0;
        for (const Choice *row = rows; row < rows + count; row++)
            if (choice_is_hit(row) && chooser[row->item] && chooser[row->item] != p + 1)
                held->rows[end++] = *row;
    }
    return held;
}

int64_t choices_time_quantile(const Choices *choices, RowSelection selection, double share)
{
    g_autoptr(GArray) dated = g_array_new(false, false, sizeof(Choice));
    size_t undated = 0, step = choices_count(choices) / MOST_SAMPLED_TIMES + 1;
    for (size_t c = 0; c < choices_count(choices); c += step) {
        const Choice *choice = &choices->rows[c];
        if (!selection_has(selection, choice))
            continue;
        if (choice->time && choice->time < JUST_NOW)
            g_array_append_val(dated, *choice);
        else
            undated++;
    }
    if (dated->len <= undated)
        return 0;
    g_array_sort(dated, by_time);
    return g_array_index(dated, Choice, (size_t)(share * (dated->len - 1))).time;
}

GArray *choices_sample_people(const Choices *choices, size_t most)
{
    GArray *people = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t p = 0; p < choices->people; p++)
        if (choices_of(choices, p).count)
            g_array_append_val(people, p);
    random_shuffle(&(Random){1}, (uint32_t *)people->data, people->len);
    return g_array_set_size(people, MIN(people->len, most));
}
