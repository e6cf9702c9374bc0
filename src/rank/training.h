/* From reviews, events and a catalog to a ranker. */
#pragma once

#include "rank/ranker.h"

/** Borrows everything. The reviews and the events have their parts. */
typedef struct {
    Corpus corpus;
    const Events *events;
    const Catalog *catalog;
    const KeyphraseCounts *usual;
    const Model *model;
    const fire_options *options;
} RankSource;

/** The source as choices. Its reviews' users and items keep their numbers. */
typedef struct {
    RankSource source;
    Choices *choices; /* Unmerged. */
    StringTable *items;
    GPtrArray *texts; /* By item; each may be NULL. */
} RankData;

RankData *rank_data_new(RankSource source, fire_error **err);
void rank_data_free(RankData *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RankData, rank_data_free)

/** What the catalog says of an item, or else its name, or NULL; for g_free. */
char *item_text(const Catalog *catalog, const char *id, const char *name);

typedef struct {
    unsigned parts; /* The rows to learn from. */
    bool placebo;   /* Deal the items' traits and texts out to other items. */

    /* For a ranker that will serve: the traits of all the rows, and the encoder for needs. */
    const GPtrArray *traits;
    Encoder *encoder;
} TrainingPlan;

/** Its ranker has the items that were chosen in its rows, and borrows the data. */
typedef struct {
    Ranker *ranker;
    Choices *known;
    Profiles *profiles[OWNERS];
    GPtrArray *traits;      /* By item, if the plan gave none. */
    size_t held_people;     /* Whose choices the weights were fitted to. */
    bool weights_are_usual; /* They were too few. */
} TrainedRanker;

/** Fits the weights on held-out choices, and then the signals on all the plan's rows. */
TrainedRanker *ranker_train(const RankData *data, TrainingPlan plan, fire_error **err);
void trained_ranker_free(TrainedRanker *trained);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrainedRanker, trained_ranker_free)
