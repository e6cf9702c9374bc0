/* When an item's rating, or its share of some complaint, shifted, and what came with that. */
#pragma once

#include "insights/topic.h"

enum { MOST_SHIFTS = 6, LONGEST_SHIFT_NAME = 63 };

/** A topic that came or went. Project files keep these bytes, and those of a ItemChange. */
typedef struct {
    char trait[LONGEST_SHIFT_NAME + 1]; /* Empty for an aspect. */
    uint32_t before, after;             /* The reviews that raise it. */
    uint16_t aspect;                    /* NO_ASPECT for a trait. */
    int16_t tone;                       /* A Verdict; UNCLEAR where any naming counts. */
} TopicShift;

/** "Before" reaches back to the item's previous change, and "after" up to its next. */
typedef struct {
    int64_t time;        /* Of the first review after it. */
    int64_t from, to;    /* Of the first review before it, and of the last one after. */
    float before, after; /* Mean ratings. */
    uint32_t reviews_before, reviews_after;
    uint32_t moved; /* Whether the rating moved enough to speak of. If not, only a complaint did. */
    uint32_t shift_count;
    TopicShift shifts[MOST_SHIFTS]; /* The most telling first. */
} ItemChange;

/** One block, for g_free. */
typedef struct {
    double
        p; /* The chance of a change so clear, were the dates shuffled. NaN if too few have one. */
    uint64_t count;
    ItemChange rows[]; /* The earliest first. They count only if `p` is within changes_level. */
} ItemChanges;

/** No item counts as changed with a larger p, however many others have changed. */
#define LARGEST_CHANGE_P 0.01

/** The largest p that counts as a change, where `tested` items have a p and `small`, an array of
 *  doubles that it sorts, has those within LARGEST_CHANGE_P. */
double changes_level(GArray *small, size_t tested);

size_t item_changes_size(const ItemChanges *changes);

/** A checked copy, whose aspects must be below `aspects`; or NULL. */
ItemChanges *item_changes_from_bytes(const void *bytes, size_t size, size_t aspects);

/** How far the topic's share of the reviews rose. */
double shift_move(const ItemChange *change, const TopicShift *shift);

bool shift_came(const ItemChange *change, const TopicShift *shift);

/** The topic's name as it is now, or NULL if its aspect has been hidden. */
const char *shift_name(const TopicShift *shift, const Aspects *aspects);

/** False if all that changed is a topic that has been hidden. */
bool change_is_shown(const ItemChange *change, const Aspects *aspects);

/** The latest that moved the rating, or else the latest; NULL if there is none. */
const ItemChange *item_changes_latest(const ItemChanges *changes);
