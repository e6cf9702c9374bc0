/* What a fit learned, in memory. Threads share it, and it lasts while any of them holds it. */
#pragma once

#include "aspects/clustering.h"
#include "aspects/traits.h"
#include "project/artifacts.h"
#include "rating/model.h"
#include "store/profiles.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    atomic_int holders;
    int64_t id;
    json_t *manifest; /* As docs/format.md describes it. */
    Aspects *aspects; /* After people's corrections. */
    Model *model;

    pthread_mutex_t mutex;
    void *loaded[ARTIFACTS];
} Generation;

/* Each call's `store` must be in a transaction that sees the generation. */

Generation *generation_load(Store *store, int64_t id, fire_error **err);
Generation *generation_ref(Generation *generation);
void generation_unref(Generation *generation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Generation, generation_unref)

/** Loads it on first use. It lasts as long as the generation. */
const void *generation_artifact(Generation *generation, Store *store, Artifact artifact,
                                fire_error **err);

/** The same for the counts that traits are found against. Sets *counts to NULL, with no failure, if
 *  the fit was of format 1, and so found no traits. */
bool generation_keyphrase_counts(Generation *generation, Store *store,
                                 const KeyphraseCounts **counts, fire_error **err);

/** A copy of `options`, with the fit's remembered ones where they are silent. */
fire_options *generation_options(const Generation *generation, const fire_options *options,
                                 fire_error **err);

/** Whether lists that ask for no order are by the choice score. */
static inline bool generation_orders_by_choice(const Generation *generation)
{
    return json_text_is(json_object_get(generation->manifest, "summary"), "order", "choice");
}

GenerationRef generation_in(const Generation *generation, Store *store);

/** Refuses another encoder than the fit's, whose vectors would mean something else. */
bool generation_check_encoder(const Generation *generation, Encoder *encoder, fire_error **err);

/** Loads all that generation_extract needs of the store, which may then be NULL there. */
bool generation_prepare_extraction(Generation *generation, Store *store, fire_error **err);

/** The mentions of new reviews, with their aspects. It needs no LLM. */
Mentions *generation_extract(Generation *generation, Store *store, const Reviews *reviews,
                             Encoder *encoder, const fire_options *options, fire_error **err);

/** As clustering_match. */
bool generation_match(Generation *generation, Store *store, const char *phrase, Encoder *encoder,
                      uint16_t *aspect, fire_error **err);
