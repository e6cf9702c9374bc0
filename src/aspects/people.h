/* A phrase that few people used may be somebody's own words, so no aspect or trait shows it. */
#pragma once

#include "data/reviews.h"

enum { SEVERAL_PEOPLE = 3 };

/** A number for who wrote that row. A review with no user is a person of its own. */
static inline uint64_t person_of(const Reviews *reviews, size_t row)
{
    return reviews->rows[row].user == NO_STRING ? ~(uint64_t)row : reviews->rows[row].user;
}

/** Counts up to SEVERAL_PEOPLE. */
typedef struct {
    uint64_t seen[SEVERAL_PEOPLE];
    uint8_t count;
} People;

static inline void people_add(People *people, uint64_t person)
{
    for (size_t p = 0; p < people->count; p++)
        if (people->seen[p] == person)
            return;
    if (people->count < SEVERAL_PEOPLE)
        people->seen[people->count++] = person;
}
