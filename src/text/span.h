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

static inline bool spans_overlap(Span a, Span b)
{
    return !span_is_empty(a) && a.start < b.end && b.start < a.end;
}

/** The shortest that holds both. An empty span is nowhere. */
static inline Span span_union(Span a, Span b)
{
    if (span_is_empty(a) || span_is_empty(b))
        return span_is_empty(a) ? b : a;
    return (Span){a.start < b.start ? a.start : b.start, a.end > b.end ? a.end : b.end};
}

static inline Span span_moved(Span span, uint32_t bytes)
{
    return span_is_empty(span) ? (Span){0} : (Span){span.start + bytes, span.end + bytes};
}
