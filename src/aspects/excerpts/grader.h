/* The trained network that tells how a shop's editor would grade a passage of a review, seen alone.
 * model/README.md is its card. */
#pragma once

#include <stddef.h>

/** In the order of training/passages.py. */
typedef enum {
    GRADE_UNFIT,       /* A slip, a fragment, a story, faint praise. */
    GRADE_GENERIC,     /* "Works great" */
    GRADE_SPECIFIC,    /* "The lid locks tight" */
    GRADE_EXCELLENT,   /* "Both cakes baked evenly and slid right out of the pan" */
    GRADE_DESCRIPTION, /* "The body is cast iron" */
    GRADE_COMPLAINT,   /* "The zipper broke within a week" */
    GRADES,
} Grade;

typedef struct {
    float chance[GRADES];
} Grades;

/** Safe from many threads. */
Grades grade_passage(const char *text, size_t length);
