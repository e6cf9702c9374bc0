/* What a planted review is known to say. */
#pragma once

#include <stdint.h>

enum { PLANTED_ASPECTS = 12 };

/** The bytes [start, end) of a review's text that judge an aspect. */
typedef struct {
    uint32_t review, start, end, aspect;
} Judgement;
