/* From the tagger's scores for each word piece to (target, opinion, tag) triplets. */
#pragma once

#include "text/span.h"

#include <glib.h>

/** In the order of training/examples.py. */
typedef enum {
    TAG_NONE,
    TAG_PRAISE,
    TAG_COMPLAINT,
    TAG_NEUTRAL,
    TAG_OTHER_PRODUCT, /* "My old one hummed" */
    TAG_WISH,          /* "I hope it lasts" */
    TAGS,
} Tag;

typedef enum { ROLE_TARGET, ROLE_OPINION, ROLES } SpanRole;

enum { LINK_WIDTH = 12 };

/** A row of the network's output, as training/outputs.py lays it out. All are logits. */
typedef struct {
    float tags[ROLES][TAGS];
    float begins[ROLES];
    float backward[LINK_WIDTH], forward[LINK_WIDTH]; /* An opinion's queries, ... */
    float key[LINK_WIDTH];                           /* ... and a target's key. */
    float step; /* What the piece adds to the distance between those on either side. */
} PieceScores;

typedef struct {
    const char *text;
    const PieceScores *scores;
    const Span *words; /* The word or mark that each piece is part of. */
    size_t pieces;
} ScoredLine;

typedef struct {
    Span target, opinion; /* One of them may be empty. */
    Tag tag;
    float polarity; /* The probability of praise, less that of a complaint. */
} Triplet;

/** An array of Triplet, in the order of the text. `column` is TAG_PRAISE for a line of pros,
 *  TAG_COMPLAINT for one of cons, and otherwise TAG_NONE. */
GArray *triplets_decode(const ScoredLine *line, Tag column);
