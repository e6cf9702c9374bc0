/* Distinct strings, numbered from 0 in the order of their first appearance. */
#pragma once

#include <glib.h>
#include <stdint.h>

#define NO_STRING UINT32_MAX

typedef struct StringTable StringTable;

StringTable *string_table_new(void);
void string_table_free(StringTable *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StringTable, string_table_free)

/** The text's number, new if need be. NULL is NO_STRING. */
uint32_t string_table_add(StringTable *names, const char *text);

/** The text's number, or NO_STRING. */
uint32_t string_table_find(const StringTable *names, const char *text);

/** NO_STRING is NULL. The text lives as long as `names`. */
const char *string_table_text(const StringTable *names, uint32_t number);

size_t string_table_count(const StringTable *names);
