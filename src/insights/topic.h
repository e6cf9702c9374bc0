/* A topic is an aspect or a trait, as a complaint or as praise, with the reviews that raise it. */
#pragma once

#include "aspects/aspects.h"
#include "aspects/traits/keyphrase_counts.h"
#include "base/row_index.h"
#include "profile/votes.h"
#include "text/span.h"

/** Borrows everything. */
typedef struct {
    const Reviews *reviews;
    const Mentions *mentions;
    const Aspects *aspects;
    const KeyphraseCounts *usual;
    const char *const *hidden; /* NULL, or phrases that must not become traits. */
    int threads;
} TopicSource;

/** Some of a source's reviews, by rising row. */
typedef struct {
    const uint32_t *rows;
    size_t count;
} RowSet;

static inline RowSet row_set_of(const GArray *rows)
{
    return (RowSet){(const uint32_t *)rows->data, rows->len};
}

static inline RowSet row_set_in(const RowIndex *index, size_t group)
{
    RowSet set;
    set.rows = rows_of(index, group, &set.count);
    return set;
}

typedef struct {
    uint32_t row;
    Span span;
    uint32_t wording; /* Among the mentions' phrases; NO_STRING for a trait. */
} Passage;

typedef struct {
    char *name;
    uint16_t aspect;     /* NO_ASPECT for a trait. */
    Verdict tone;        /* UNCLEAR for a trait that is counted however it is meant. */
    GPtrArray *wordings; /* A trait's, the commonest first. */
    GArray *passages;    /* One for each review, by rising row. */
    double importance;
} Topic;

Topic *topic_new(const char *name, uint16_t aspect, Verdict tone);
void topic_free(Topic *topic);

static inline const Passage *topic_passage(const Topic *topic, size_t index)
{
    return &g_array_index(topic->passages, Passage, index);
}

/** How many of those reviews raise it. */
size_t topic_count_in(const Topic *topic, RowSet set);

/** "aspect", or "trait" for NO_ASPECT. */
const char *topic_kind(uint16_t aspect);

/** "complaint", "praise", or NULL. */
const char *tone_name(Verdict tone);

/** The sum of the tones of the review's mentions that overlap `span`. */
double tone_around(const Mentions *mentions, uint32_t row, Span span);

/** How a review means a trait that it names, where `said` is the tone around it. */
Verdict trait_verdict(double rating, double said);
