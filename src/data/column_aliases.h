/* The lists in the text files of this folder, but for entities.txt. */
#pragma once

#include <stdbool.h>

/** 0 if `text` is not in the list; otherwise the lower, the more plausible. */
unsigned alias_rank(const char *list, const char *text);

/** The same for a column's name, which ranks after all others if it is in the list only without
 *  its trimmings: "Review Comments", "Stars (1-5)", "user_id.$oid". */
unsigned column_alias_rank(const char *list, const char *name);

/** Whether the name is in any list of columns. */
bool is_usual_column(const char *name);

/** `text` as the lists are searched: its letters and digits, in one case and width. Free it. */
char *alias_key(const char *text);

/** Whether `text` is in the list, or is just a dash or the like. */
bool is_placeholder(const char *list, const char *text);
