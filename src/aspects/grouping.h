/* Puts lemmas into groups, each of which becomes an aspect. */
#pragma once

#include "aspects/lemmas.h"
#include "base/options.h"

/** The least cosine at which a topic joins the aspect of another. */
#define NEAR_TOPIC 0.7f

/** The paper's way: k-means on every mention's phrase. Sets each lemma's group. */
bool group_phrases(Lemmas *lemmas, const fire_options *options, fire_error **err);

/** The linked method's way: the common solid topics are merged with their synonyms, or with
 * --aspects clustered by k-means, and the rest join the nearest if it is near. The item's own names
 * make a group apart. */
bool group_topics(Lemmas *lemmas, MentionIterator walk, const fire_options *options,
                  fire_error **err);

/** For a group to be kept: any group, and one that the thesaurus lists. */
typedef struct {
    size_t unlisted, listed;
} FewestMentions;

/** Drops the groups that have fewer mentions, or too few people, and numbers the rest from 0, the
 *  most mentioned first. Sets each lemma's closeness, and returns the groups' centres as unit
 *  vectors [*count][width], for g_free. */
float *groups_renumber(Lemmas *lemmas, FewestMentions fewest, size_t *count);
