/* A signal is one way to guess what a person will choose. Each file NAME.c in signals/ defines
 * `const Signal NAME_signal`, and the build lists them; terms.h and terms.c name its kind of term.
 *
 * A signal gives an item a few features, and the fit gives each feature a weight. What a feature
 * depends on decides its cost, so a signal has `score_items` or `links`, and perhaps `pair_scorer`.
 */
#pragma once

#include "aspects/traits.h"
#include "rank/choices.h"
#include "rank/item_ratings.h"
#include "rank/sparse_rows.h"
#include "rank/text_phrases.h"
#include "text/encoder.h"

#include <math.h>

/** Those of one signal; of all together; and of all that have links. */
enum { SIGNAL_FEATURES = 8, MOST_FEATURES = 32, MOST_LINK_FEATURES = 12 };

/** Those of one item, for one signal. */
enum { MOST_ROW_LINKS = 200 };

/** Borrows everything. Only the id is sure to be there. */
typedef struct {
    const char *id, *name;
    const char *text; /* What the catalog says of it, or else its name. */
    const Profile *profile;
} ItemFacts;

/** What a signal learns from. */
typedef struct {
    const Choices *choices;      /* Histories. */
    const ItemFacts *items;      /* By their numbers in the choices. */
    const Traits *const *traits; /* Likewise; each may be NULL. */
    size_t item_count;
    const Profiles *users;
    const Model *model;
    Encoder *encoder;
    const fire_options *options;
} SignalInput;

/** The items as they are now, by the fit's numbers. Those from `fitted` on are newer than the fit.
 */
typedef struct {
    size_t fitted, count;
    const char **ids; /* NULL for one that is gone. */
    const char **names;
    const Profile **profiles;
    const Model *model;
    ItemRatings ratings;
} RankedItems;

typedef struct Needs Needs;

/** Whom a list is for. Each part may be missing. */
typedef struct {
    History history; /* By the ranker's numbers. */
    const Profile *profile;
    const Needs *needs;
} Person;

/** No estimate is above most + per_length * the length of the item's tones, and no score is further
 *  from its estimate than the margin. */
typedef struct {
    double most, per_length, margin;
} PairBound;

typedef struct PairScorer PairScorer;

/** What a signal adds to its first feature for one person. It heads a block that is for g_free. */
struct PairScorer {
    /** `estimate` is quick, and `score` is called only for an item that could enter the list. */
    double (*estimate)(const PairScorer *scorer, uint32_t item);
    double (*score)(PairScorer *scorer, uint32_t item);
    PairBound bound;
    /** May be NULL. No estimate is above it, and it is quicker still. */
    double (*ceiling)(const PairScorer *scorer, uint32_t item);
};

/** Looks up what a term may say. What it gives lasts as long as `source`. */
typedef struct {
    const Traits *(*traits)(void *source, const char *item, fire_error **err);
    const ItemText *(*text)(void *source, const char *item, fire_error **err);

    /** Lowers *people, who had chosen both items at the fit, to those who are sure to remain. It is
     * NULL if all do. */
    bool (*recount)(void *source, const char *item, const char *other, uint32_t *people,
                    fire_error **err);
    void *source;
} TermSource;

/** A smaller contribution stays in `rest`. */
#define LEAST_TERM 0.005

/** One signal's part of one item's score or, if it has links, that of one past item. */
typedef struct {
    ChoiceTerm term; /* With its kind, its contribution, and the past item. */
    uint32_t item, past;
    const Cell *link;
    double weight; /* Of the signal's first feature. */
    const RankedItems *items;
    const Person *person;
    const TermSource *source;
} ScorePart;

typedef struct {
    const char *name;
    float usual; /* Its weight where there are too few choices to fit one. */
    float least;
    bool absolute; /* Its term counts from 0, and not from the mean of the items that are chosen. */
    uint8_t value; /* Which of a link's values it sums, from 1. */
    bool recent;   /* Whether that sum favours the latest past items. */
} Feature;

typedef struct {
    TermKind kind; /* Its name is the signal's. */
    Feature features[SIGNAL_FEATURES];
    bool fixed; /* Its weight is always the usual one. */

    /** Learns, and saves what it learned as blocks. They must hold no text, which an erasure would
     *  have to find. */
    bool (*fit)(const SignalInput *input, GByteArray *saved, fire_error **err);

    /** The state may borrow the blocks. `new_texts` has, for each item, its text if that has
     *  changed since the fit, and else NULL. */
    void *(*load)(BlockReader *saved, const RankedItems *items, const char *const *new_texts,
                  fire_error **err);
    void (*free)(void *state); /* NULL if the state is just a block. */

    /** Features that are the same for everyone, of `count` items from `first` on. */
    void (*score_items)(const void *state, const RankedItems *items, size_t first, size_t count,
                        float features[][SIGNAL_FEATURES]);

    /** Row j has the items that a choice of j speaks for. A feature is the sum of one of their
     *  values over a person's history, squashed. */
    const SparseRows *(*links)(const void *state);

    /** NULL if there is nothing to add for this person. It may borrow the arguments. */
    PairScorer *(*pair_scorer)(const void *state, const RankedItems *items, const Person *person);

    /** Adds the part to `score`, as terms. What it leaves out stays in `rest`. If this is NULL, the
     *  part is one term. */
    bool (*terms)(const void *state, const ScorePart *part, ChoiceScore *score, fire_error **err);
} Signal;

/** Every signal, and then NULL. */
extern const Signal *const signals[];

/** Its state is a double: the most that the fit saw a user's interests add through the trees. */
extern const Signal rating_signal;

size_t signal_feature_count(const Signal *signal);
