/* The grammar's facts about aspects. A point is what can be said of one, and a side is the points
 * for a prediction or those against it. */
#pragma once

#include "explain/explanation.h"

/* A fact is set even when false or null, so that it hides an outer scope's. */
void facts_set_flag(json_t *facts, const char *name, bool flag);
void facts_set_text(json_t *facts, const char *name, const char *text);
void facts_set_number(json_t *facts, const char *name, const char *format, double number);

json_t *point_new(const Reason *reason, const ItemEvidence *said);

enum { MOST_POINTS = 3 };

typedef struct {
    const Reason *reasons[MOST_POINTS];
    size_t count;
    bool has_top; /* Its first is the explanation's top reason. */
} PointList;

/** Keeps the first few, except that a stated need takes the place of a lesser point. */
void point_list_add(PointList *side, const Reason *reason, bool top);

/** Sets "pro" and "con". It may reorder the sides. */
void facts_set_sides(json_t *facts, PointList *pro, PointList *con);
