/* Shows explanations to people, from the JSON of docs/explanations.md. */
#pragma once

#include "base/json.h"

/** The sentence, the prediction, and a bar for each reason with its evidence. */
void show_explanation(const json_t *explanation);

/** The item, its score, the sentence and the main terms, as an entry in a numbered list. */
void show_recommendation(const json_t *explanation);

/** The same under --brief. */
void show_brief_recommendation(const json_t *entry);

/** Which aspect each stated need was taken as, if the explanation has any. */
void show_needs(const json_t *explanation);

/** A smaller contribution would be printed as 0. */
#define LEAST_SHOWN 0.005

/** Prints a name, and a signed bar for `value` that is full at `scale`. It leaves the line open. */
void show_bar(const char *name, double value, double scale);

/** The same as a whole line, with what the bar means; or nothing, if `value` is too small. */
void show_part(const char *name, double value, double scale, const char *meaning);

/** Prints a line, under a bar's remarks, with the quote and who said it. `quote` may be NULL. */
void show_quote(const char *who, const char *quote);

/** Prints an object's "praise" and "complaints" in words. */
void show_votes(const json_t *counts);
