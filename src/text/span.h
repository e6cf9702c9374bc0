#pragma once

#include <stdbool.h>
#include <stdint.h>

/** Bytes of a text. */
typedef struct {
    uint32_t start, end;
} Span;

static inline bool span_is_empty(Span span)
{
    return span.start == span.end;
}
