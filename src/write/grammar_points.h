/* The grammar's facts about aspects. A point is what can be said of one, and a side is the points
 * for a prediction or those against it. */
#pragma once

#include "base/json.h"

/* A fact is set even when false or null, so that it hides an outer scope's. */
void facts_set_flag(json_t *facts, const char *name, bool flag);
void facts_set_text(json_t *facts, const char *name, const char *text);
void facts_set_number(json_t *facts, const char *name, const char *format, double number);

/** From 0 for no link, through once, repeated and strong, to stated. */
size_t reason_link_strength(const json_t *reason);
bool reason_is_stated(const json_t *reason);

/** `verdict` has the tone and the feature, and `counts` the praise and the complaints. */
json_t *point_new(const json_t *reason, const json_t *verdict, const json_t *counts);
json_t *point_of(const json_t *reason);

enum { MOST_POINTS = 3 };

typedef struct {
    const json_t *reasons[MOST_POINTS];
    size_t count;
    bool has_top; /* Its first is the explanation's top reason. */
} Side;

/** Keeps the first few, except that a stated need takes the place of a lesser point. */
void side_add(Side *side, const json_t *reason, bool top);

/** Sets "pro" and "con". It may reorder the sides. */
void facts_set_sides(json_t *facts, Side *pro, Side *con);
