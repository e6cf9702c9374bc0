/* How often two items are chosen by one person: the Gram matrix of the choices, cut down to what
 * grows linearly with the items. */
#pragma once

#include "rank/choices.h"
#include "rank/sparse_rows.h"

/** The values of a neighbour. */
enum {
    CO_PEOPLE = 1, /* Who chose both. */
    CO_PRODUCT,    /* The same, each by the product of their two strengths. */
    CO_SEQUENCE,   /* The same, by how soon one choice followed the other. */
    CO_WIDTH = CO_SEQUENCE
};

typedef struct {
    SparseRows neighbours; /* Each item's nearest. */
    size_t most;           /* In a row. */
    float *squares;        /* The diagonal. */

    /* Every product among the most chosen items. */
    uint32_t *dense_place; /* By item; `dense_count` or more if it is not one of them. */
    float *dense;
    size_t dense_count;
} CoChoices;

CoChoices *co_choices_new(const Choices *histories, size_t items, size_t most,
                          const fire_options *options, fire_error **err);
void co_choices_free(CoChoices *co);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoChoices, co_choices_free)

/** A value of two items, as a cosine that is shrunk where they are seldom chosen. */
float co_choices_cosine(const CoChoices *co, uint32_t a, uint32_t b, float value);

/** Writes the products among an item's neighbours, as a square matrix. That of two items is 0 if
 *  neither is the other's neighbour, unless both are much chosen. `places` is scratch space: a zero
 *  for each item. */
void co_choices_among(const CoChoices *co, SparseRow neighbours, uint32_t *places, float *products);
