/* The task that every list is judged on: for a sample of people, find the items that they went on
 * to choose, among those that anyone had chosen and they had not. */
#pragma once

#include "rank/choices.h"
#include "rank/top_items.h"

enum { LIST_LENGTH = 10 };

typedef struct {
    Choices *known, *held;
    GArray *people; /* Of uint32_t. Each has a history and a held-out hit. */
    size_t items;
    bool *is_candidate; /* By item. */
    int threads;
} ListTask;

/** The rows in `known_parts` are known, and those of `held_part` held out. */
ListTask *list_task_new(const Choices *all, size_t items, unsigned known_parts, Part held_part,
                        size_t most_people, int threads, fire_error **err);
void list_task_free(ListTask *task);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ListTask, list_task_free)

/** One list to be made. */
typedef struct {
    const ListTask *task;
    uint32_t person;
    History history;
    GHashTable *seen; /* An ItemSet. */
    TopItems best;
} ListRequest;

/** An ItemTest, whose context is the request. */
bool list_request_allows(const void *request, uint32_t item);

/** Fills `request->best`, in order. It is called from many threads. */
typedef bool ListMaker(const void *system, ListRequest *request, fire_error **err);

typedef struct {
    uint32_t items[LIST_LENGTH];
    size_t length;
    double ndcg, recall, hit;
    fire_error *error;
} JudgedList;

/** One for each of the task's people, for g_free. */
JudgedList *list_task_run(const ListTask *task, ListMaker *make, const void *system,
                          fire_error **err);
